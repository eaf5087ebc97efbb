package rustc

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"cupel/internal/front/compiler"
	"cupel/internal/front/llvm"
	"cupel/internal/ir"
	"cupel/internal/link"
)

// Subject is a library that was compiled with all its functions, for another crate to test.
type Subject struct {
	Name    string
	Rlib    string
	Folders []string // hold the crates that it depends on
	Modules []*ir.Module
	Library link.Library
}

// OpenSubject reads an rlib whole.
func (t *Toolchain) OpenSubject(name, rlib string) (s Subject, err error) {
	data, err := os.ReadFile(rlib)
	if err != nil {
		return s, err
	}
	s = Subject{Name: name, Rlib: rlib}
	if s.Modules, err = llvm.ReadArchive(rlib, data, t.Reading(true)); err == nil {
		s.Library, err = llvm.NewArchive(rlib, data, t.Reading(true))
	}
	return s, err
}

// CompileSubject compiles the crate whose root is path, into a folder.
func (t *Toolchain) CompileSubject(ctx context.Context, path string, flags []string, folder string) (Subject, error) {
	flags = WithDefaults(flags, path)
	rlib := filepath.Join(folder, "libsubject.rlib")
	args := slices.Concat([]string{DebugAssertions}, flags, Unoptimised, Configured, Imports(t.Folder, flags),
		[]string{OverflowChecks, "--crate-type=rlib", "-Clink-dead-code", compiler.Operand(path), "-o", rlib})
	if _, err := compiler.Run(ctx, t.Path, path, nil, args...); err != nil {
		return Subject{}, err
	}
	return t.OpenSubject(Option(flags, "--crate-name")[0], rlib)
}

// CompileClient compiles a source that knows a library as `subject`. Its errors are in JSON.
func (t *Toolchain) CompileClient(ctx context.Context, source string, subject Subject) (*ir.Module, error) {
	scratch, err := os.MkdirTemp("", "cupel-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	root := filepath.Join(scratch, "auto.rs")
	if err := os.WriteFile(root, []byte(source), 0o666); err != nil {
		return nil, err
	}
	args := slices.Concat(Unoptimised, Imports(t.Folder, nil), []string{
		OverflowChecks, DebugAssertions, "--edition=2021", "--crate-type=lib", "--crate-name=cupel_auto", "--error-format=json", "--target=" + t.Target,
		"--extern=subject=" + subject.Rlib, "--remap-path-prefix=" + scratch + "=" + CratesPath, root,
	})
	for _, folder := range subject.Folders {
		args = append(args, "-Ldependency="+folder)
	}
	data, err := t.emit(ctx, "the generated tests", "llvm-bc", args)
	if err != nil {
		return nil, err
	}
	return llvm.Read("the tests of "+subject.Name, data, llvm.Options{Unoptimised: true})
}
