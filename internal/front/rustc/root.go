package rustc

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"

	"cupel/internal/front/compiler"
)

var (
	// bareCruxTest is crux-mir's older attribute, which its own compiler knew without an import.
	bareCruxTest = regexp.MustCompile(`#\[(cfg_attr\(.*,\s*)?crux_test\)?\]`)
	ordinaryTest = regexp.MustCompile(`#\[(cfg_attr\(.*,\s*)?test\)?\]`)
	symbolicTest = regexp.MustCompile(`kani::proof|(crux|cupel)::test`)
)

// rootArguments tells rustc which file is a crate's root, and what kind of crate it is.
func rootArguments(path, scratch string) ([]string, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	kind := []string{"--crate-type=lib", "--cfg=test"}
	// Only a test harness keeps a function that is both kinds of test, but it has a main of its own.
	if ordinaryTest.Match(text) && symbolicTest.Match(text) {
		kind = []string{"--test"}
	}
	if !bareCruxTest.Match(text) {
		return append(kind, compiler.Operand(path)), nil
	}
	root, err := importCruxTest(path, text, scratch)
	return append(kind, root, "--remap-path-prefix="+scratch+"="+filepath.Dir(path)), err
}

// importCruxTest makes a copy of a root that ends by importing the attribute, among links to the
// files that lie beside the original.
func importCruxTest(path string, text []byte, scratch string) (string, error) {
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return "", err
	}
	neighbours, err := os.ReadDir(folder)
	for _, entry := range neighbours {
		if entry.Name() != filepath.Base(path) {
			err = errors.Join(err, os.Symlink(filepath.Join(folder, entry.Name()), filepath.Join(scratch, entry.Name())))
		}
	}
	root := filepath.Join(scratch, filepath.Base(path))
	text = append(text, "\n#[macro_use(crux_test)] extern crate crucible as _;\n"...)
	return root, errors.Join(err, os.WriteFile(root, text, 0o666))
}
