package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"cupel/internal/check"
	"cupel/internal/compat"
	"cupel/internal/files"
	"cupel/internal/front/clang"
)

// sources is the part of a command line that says what to compile, and how.
type sources struct {
	files             []string
	includes, defines []string
	compilerFlags     []string
	disabled, enabled kindSet
	rules             compat.Rules

	expand      func() error // puts sources in the place of a file that only names them
	buildFolder string
	named       int                 // how many of the files are on the command line
	ownFlags    map[string][]string // what the build gives each file

	modelFolders []string
}

func (s *sources) declare(flags *pflag.FlagSet) {
	flags.StringArrayVarP(&s.includes, "include", "I", nil, "look for headers in `DIR` too")
	flags.StringArrayVarP(&s.defines, "define", "D", nil, "define a macro, as `NAME[=VALUE]`")
	declareModelFolders(flags, &s.modelFolders)
	flags.Var(&s.disabled, "no-check", "do not look for faults of this `KIND`; may be repeated")
	flags.Var(&s.enabled, "check", "look for faults of this `KIND`, which would be off; may be repeated")
	flags.StringVarP(&s.buildFolder, "project", "p", "", "add the sources and flags of `BUILD_DIR`/compile_commands.json")
	flags.BoolVar(&s.rules.Narrow, "32", false, "compile for 32-bit x86")
	flags.StringVar(&s.rules.Triple, "target", "", "compile for `TRIPLE`, such as thumbv7m-none-eabi")
	flags.BoolVar(&s.rules.FixedPoint, "fixedbv", false, "read floats as fixed-point numbers, as ESBMC can")
}

// settleChecks has the user's own choice of checks override the rules'.
func (s *sources) settleChecks() {
	r, off, on := &s.rules, s.disabled.kinds, s.enabled.kinds
	r.Disabled, r.Enabled, r.Unchecked = r.Disabled&^on|off, (r.Enabled|on&check.Optional)&^off, r.Unchecked&^on
	if r.GoesOn {
		r.Unchecked |= off & check.OfPointers
	}
}

func (s *sources) take(command *cobra.Command, args []string) error {
	s.files = args
	if dash := command.ArgsLenAtDash(); dash >= 0 {
		s.files, s.compilerFlags = args[:dash], args[dash:]
	}
	if err := applySettings(".", false, command.Flags(), s.operands()); err != nil {
		return err
	}
	if s.expand != nil {
		if err := s.expand(); err != nil {
			return err
		}
	}
	if s.named = len(s.files); s.buildFolder != "" {
		if err := s.addProject(); err != nil {
			return err
		}
	}
	if s.rules.Narrow && s.rules.Triple != "" {
		return errors.New("--32 and --target both choose the machine; give one")
	}
	if len(s.files) == 0 {
		return fmt.Errorf("no file was given; usage: %s", command.UseLine())
	}
	for _, path := range s.files {
		if err := checkFile(path); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	if len(s.compilerFlags) > 0 && slices.ContainsFunc(s.files, isRust) && slices.ContainsFunc(s.files, isCFamily) {
		return errors.New("the flags after -- cannot suit both rustc and clang; use -I and -D for the C files")
	}
	return nil
}

func isRust(path string) bool    { return filepath.Ext(path) == ".rs" }
func isCFamily(path string) bool { return clang.IsC(path) || clang.IsCXX(path) }
func isBitcode(path string) bool { return filepath.Ext(path) == ".bc" }
func isTextIR(path string) bool  { return filepath.Ext(path) == ".ll" }

func checkFile(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("no such file")
	case err != nil:
		return errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return errors.New("not a regular file; name each source file")
	case info.Size() > files.Largest:
		return files.ErrTooLarge
	case strings.HasPrefix(info.Name(), "@"):
		return errors.New("clang would take this name for a file of flags; rename the file")
	case !isCFamily(path) && !isRust(path) && !isBitcode(path) && !isTextIR(path):
		return errors.New("unknown kind of file; give .c, .i, .cpp, .cc, .cxx, .ii, .rs, .bc, .ll or an SV-COMP task's .yml")
	}
	return nil
}

func (s *sources) clangFlags() (flags []string) {
	for _, folder := range s.includes {
		flags = append(flags, "-I"+filepath.Clean(folder))
	}
	for _, macro := range s.defines {
		flags = append(flags, "-D", macro)
	}
	return append(flags, s.compilerFlags...)
}

// kindSet is a flag that collects kinds of fault.
type kindSet struct{ kinds check.Set }

func (*kindSet) String() string { return "" }
func (*kindSet) Type() string   { return "KIND" }

func (s *kindSet) Set(names string) error {
	for name := range strings.SplitSeq(names, ",") {
		kind, ok := check.Named(name)
		if !ok {
			return fmt.Errorf("the kinds are %s", strings.Join(kindNames(), ", "))
		}
		s.kinds = s.kinds.With(kind)
	}
	return nil
}

func kindNames() (names []string) {
	for _, kind := range check.Kinds() {
		names = append(names, kind.String())
	}
	return names
}
