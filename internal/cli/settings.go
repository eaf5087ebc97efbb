package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"cupel/internal/settings"
)

// applySettings takes from the project's settings what the command line has left out. With
// manifests, they may be in a Cargo.toml.
func applySettings(folder string, manifests bool, flags ...*pflag.FlagSet) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	file, err := settings.Find(folder, manifests)
	if err != nil || file.Values == nil {
		return err
	}
	if file.Values["compat"] != nil {
		return fmt.Errorf("%s: compat decides which flags there are, so it must be on the command line", file.Path)
	}
	names := settingNames()
	for _, set := range flags {
		if err := file.Apply(set, names); err != nil {
			return err
		}
	}
	return nil
}

func settingNames() (names []string) {
	for _, flags := range []*pflag.FlagSet{newVerify(nil).Flags(), newProve(nil).Flags(), newCargo(nil).Flags(), new(sources).operands()} {
		flags.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "compat" || name == "manifest-path" })
}

// operands returns, as flags for a file of settings to set, the parts of a command line that have none.
func (s *sources) operands() *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	if len(s.files) == 0 {
		flags.StringArrayVar(&s.files, "files", nil, "`FILE`")
	}
	if len(s.compilerFlags) == 0 {
		flags.StringArrayVar(&s.compilerFlags, "compiler-flags", nil, "`FLAG`")
	}
	return flags
}

// projectFolder is where cargo will look for its manifest.
func (c *cargoFlags) projectFolder() string {
	for _, flag := range c.passed {
		if path, ok := strings.CutPrefix(flag, "--manifest-path="); ok {
			return filepath.Dir(path)
		}
	}
	return "."
}
