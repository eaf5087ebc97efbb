// Package compdb reads a build's compile_commands.json.
//
// Of each command it keeps only the flags that decide what the source means: where headers are,
// macros, the language, the target and its ABI. The rest are about the build's own compiler, and
// could name outputs or plug-ins. Paths are made absolute, so no command needs its own folder.
package compdb

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cupel/internal/files"

	"github.com/kballard/go-shellquote"
)

// Source is a file of the build.
type Source struct {
	Path  string
	Flags []string
}

type command struct {
	Directory, File, Command string
	Arguments                []string
}

// Read returns the sources that a build folder's database lists, each with its first command's flags.
func Read(build string) ([]Source, error) {
	path := build
	if filepath.Ext(build) != ".json" {
		path = filepath.Join(build, "compile_commands.json")
	}
	data, err := files.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file; make it with cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, meson or bear", path)
	} else if err != nil {
		return nil, err
	}
	var commands []command
	if err := json.Unmarshal(data, &commands); err != nil {
		return nil, fmt.Errorf("%s is not a compilation database: %w", path, err)
	}
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	var sources []Source
	seen := map[string]bool{}
	for i, c := range commands {
		if c.Arguments == nil {
			c.Arguments, err = shellquote.Split(c.Command)
		}
		if err != nil || c.File == "" || len(c.Arguments) == 0 {
			return nil, fmt.Errorf("%s: entry %d needs a file and a well-formed command", path, i+1)
		}
		directory := within(folder, c.Directory)
		if file := within(directory, c.File); !seen[file] {
			sources, seen[file] = append(sources, Source{file, meaningful(c.Arguments[1:], directory)}), true
		}
	}
	return sources, nil
}

func within(folder, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

// Each of these takes a value, joined to it or next.
var (
	pathFlags  = []string{"-I", "-isystem", "-iquote", "-idirafter", "-isysroot", "--sysroot=", "--sysroot", "-include", "-imacros"}
	valueFlags = []string{"-D", "-U", "--target=", "-target"}
)

func meaningful(args []string, directory string) (flags []string) {
	plain := regexp.MustCompile(`^(-std=.*|-ansi|-pthread|-nostdinc.*|-stdlib=.*|-m(32|64|thumb|arm|big-endian|little-endian)|-m(arch|cpu|fpu|abi|float-abi)=.*|` +
		`-m(no-)?(s?sse|avx|bmi|popcnt|aes|pclmul|fma|lzcnt)[0-9a-z.]*|-f(no-)?((un)?signed-char|short-(enums|wchar)|wrapv|common|exceptions|rtti|freestanding|` +
		`builtin.*|gnu89-inline|ms-extensions|char8_t|pack-struct.*|sized-deallocation|strict-enums))$`)
	for i := 0; i < len(args); i++ {
		prefixes := slices.Concat(pathFlags, valueFlags)
		k := slices.IndexFunc(prefixes, func(flag string) bool { return strings.HasPrefix(args[i], flag) })
		switch {
		case args[i] == "-Xclang" || args[i] == "-include-pch" || args[i] == "-o":
			i++
		case plain.MatchString(args[i]):
			flags = append(flags, args[i])
		case k >= 0:
			flag, value := prefixes[k], args[i][len(prefixes[k]):]
			if value == "" && i+1 < len(args) {
				i++
				value = args[i]
			}
			// A forced header that is not beside the command is on the include path.
			if _, err := os.Stat(within(directory, value)); k < len(pathFlags) && (err == nil || flag != "-include") {
				value = within(directory, value)
			}
			if strings.HasSuffix(flag, "=") {
				flags = append(flags, flag+value)
			} else {
				flags = append(flags, flag, value)
			}
		}
	}
	return flags
}

// Nearest returns the source whose flags suit a file best: the file itself, or else one of the same
// kind whose path shares most with its own. There must be a source.
func Nearest(sources []Source, path string) Source {
	score := func(s Source) (shared int) {
		for shared < min(len(s.Path), len(path)) && s.Path[shared] == path[shared] {
			shared++
		}
		if s.Path == path {
			shared++
		}
		if (filepath.Ext(s.Path) == ".c") == (filepath.Ext(path) == ".c") {
			shared += len(path) + 1
		}
		return shared
	}
	return slices.MaxFunc(sources, func(a, b Source) int { return score(a) - score(b) })
}
