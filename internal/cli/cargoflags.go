package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"cupel/internal/front/cargo"
)

// cargoFlags is the part of a command line that is cargo's.
type cargoFlags struct {
	passed          []string
	target, profile string
	release, quiet  bool
}

func (c *cargoFlags) declare(flags *pflag.FlagSet) {
	for _, f := range [][3]string{
		{"package", "p", "verify the package `SPEC`"},
		{"workspace", "", "verify every package of the workspace"},
		{"exclude", "", "leave out the package `SPEC`"},
		{"lib", "", "verify the library"},
		{"bins", "", "verify every binary"},
		{"bin", "", "verify the binary `NAME`"},
		{"tests", "", "verify every target that has test = true (the default)"},
		{"test", "", "verify the integration test `NAME`"},
		{"examples", "", "verify every example"},
		{"example", "", "verify the example `NAME`"},
		{"all-targets", "", "verify every target"},
		{"features", "F", "turn on `FEATURES`"},
		{"all-features", "", "turn on every feature"},
		{"no-default-features", "", "turn off the default features"},
		{"manifest-path", "", "use the Cargo.toml at `PATH`"},
		{"target-dir", "", "build in `DIR`"},
		{"config", "", "override a setting of cargo's, as `KEY=VALUE`"},
		{"jobs", "j", "compile `N` crates at once"},
		{"locked", "", "do not change Cargo.lock"},
		{"offline", "", "do not use the network"},
		{"frozen", "", "both --locked and --offline"},
		{"verbose", "v", "show what cargo runs"},
	} {
		if strings.Contains(f[2], "`") {
			flags.FuncP(f[0], f[1], f[2], func(value string) error { return c.pass("--" + f[0] + "=" + value) })
		} else {
			flags.BoolFuncP(f[0], f[1], f[2], func(string) error { return c.pass("--" + f[0]) })
		}
	}
	flags.BoolVarP(&c.quiet, "quiet", "q", false, "do not show cargo's progress")
	flags.StringVar(&c.target, "target", "", "compile for the target `TRIPLE`, which must have std (default the host)")
	flags.BoolVarP(&c.release, "release", "r", false, "start from the release profile, which has no debug assertions")
	flags.StringVar(&c.profile, "profile", "test", "start from the profile `NAME`")
}

func (c *cargoFlags) pass(flag string) error {
	c.passed = append(c.passed, flag)
	return nil
}

func (c *cargoFlags) buildOptions(progress io.Writer, libraries, keepUnused bool) cargo.Options {
	options := cargo.Options{Flags: c.passed, Inherits: c.profile, Progress: progress, Libraries: libraries, KeepUnused: libraries || keepUnused}
	if c.release {
		options.Inherits = "release"
	}
	if c.quiet {
		options.Flags = append(options.Flags, "--quiet")
	}
	// Left to itself, cargo would also build the examples, only to see that they compile.
	if !libraries && !slices.ContainsFunc(c.passed, func(flag string) bool {
		name, _, _ := strings.Cut(flag[len("--"):], "=")
		return slices.Contains([]string{"lib", "bin", "test", "example", "all-target"}, strings.TrimSuffix(name, "s"))
	}) {
		options.Flags = append(options.Flags, "--tests")
	}
	return options
}
