package cargo

import (
	"path/filepath"
	"slices"
	"strings"

	"cupel/internal/front/rustc"
	"cupel/internal/ir"
	"cupel/internal/link"
)

// OpenSubject reads a target that was built as a library, and returns it with the crates to link.
func (t Target) OpenSubject() (rustc.Subject, []link.Library, error) {
	subject, err := t.toolchain.OpenSubject(t.Name, t.bitcode)
	if err != nil {
		return subject, nil, err
	}
	// Macros are built for the host, in a folder like the target's but for its triple.
	deps := filepath.Dir(t.bitcode)
	profile := filepath.Dir(deps)
	subject.Folders = []string{deps, filepath.Join(profile, "..", "..", filepath.Base(profile), "deps")}
	libraries, err := t.dependencies()
	return subject, slices.Insert(libraries, 0, subject.Library), err
}

// LocalCrates reads whole those of the user's own crates that are linked with the target's tests.
func (t Target) LocalCrates() (modules []*ir.Module, err error) {
	err = t.eachOutput(func(path string, n note) error {
		if !n.Local || filepath.Ext(path) != ".rlib" {
			return nil
		}
		crate, err := t.toolchain.OpenSubject("", path)
		modules = append(modules, crate.Modules...)
		return err
	})
	return modules, err
}

// chosenLibrary returns the rlib of a library that the command line chose, and nothing for a
// dependency. Cargo lists the copy that it makes of a chosen one, and the original's metadata.
func chosenLibrary(files []string) string {
	if len(files) == 0 || filepath.Base(filepath.Dir(files[0])) == "deps" {
		return ""
	}
	if i := slices.IndexFunc(files, func(file string) bool { return filepath.Ext(file) == ".rmeta" }); i >= 0 {
		return strings.TrimSuffix(files[i], ".rmeta") + ".rlib"
	}
	// A library that is also a native one has no hash in its name, and no metadata of its own.
	if i := slices.IndexFunc(files, func(file string) bool { return filepath.Ext(file) == ".rlib" }); i >= 0 {
		return filepath.Join(filepath.Dir(files[i]), "deps", filepath.Base(files[i]))
	}
	return ""
}
