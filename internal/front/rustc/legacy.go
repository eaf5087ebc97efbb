package rustc

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"

	"cupel/internal/front/compiler"
)

// bareCruxTest matches crux-mir's older attribute, which its own compiler knew without an import.
var bareCruxTest = regexp.MustCompile(`#\[\s*(cfg_attr\(\s*crux\s*,\s*)?crux_test\s*\)?\s*\]`)

// rootArguments names a crate's root to rustc. If it uses the bare attribute, that is a copy in
// scratch which ends by importing it, among links to the files that lie beside the original.
func rootArguments(path, scratch string) (args []string, err error) {
	text, err := os.ReadFile(path)
	if err != nil || !bareCruxTest.Match(text) {
		return []string{compiler.Operand(path)}, err
	}
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	neighbours, err := os.ReadDir(folder)
	for _, entry := range neighbours {
		if entry.Name() != filepath.Base(path) {
			err = errors.Join(err, os.Symlink(filepath.Join(folder, entry.Name()), filepath.Join(scratch, entry.Name())))
		}
	}
	root := filepath.Join(scratch, filepath.Base(path))
	text = append(text, "\n#[macro_use(crux_test)] extern crate crucible as _;\n"...)
	return []string{root, "--remap-path-prefix=" + scratch + "=" + filepath.Dir(path)}, errors.Join(err, os.WriteFile(root, text, 0o666))
}
