// Package settings reads a project's settings, from cupel.toml or from its Cargo.toml.
//
// A key is the long name of a flag, so there is no second list of options to keep in step, and a
// value is checked by the flag's own parser. The command line overrides a file, key by key.
package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cupel/internal/files"

	"github.com/agnivade/levenshtein"
	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/pflag"
)

// File is one file's settings. The zero value has none.
type File struct {
	Path   string
	Values map[string]any
}

// Find returns the settings that are nearest to a folder, in it or above it. With manifests, they
// may also be in a Cargo.toml. The search ends at the root of a repository.
func Find(folder string, manifests bool) (File, error) {
	for {
		own, err := read(filepath.Join(folder, "cupel.toml"))
		if err == nil && manifests {
			own, err = orManifest(own, filepath.Join(folder, "Cargo.toml"))
		}
		if err != nil || own.Values != nil {
			return own, err
		}
		if _, err := os.Stat(filepath.Join(folder, ".git")); err == nil || filepath.Dir(folder) == folder {
			return File{}, nil
		}
		folder = filepath.Dir(folder)
	}
}

func orManifest(own File, path string) (File, error) {
	manifest, err := read(path)
	for _, section := range []string{"package", "workspace"} {
		found := any(manifest.Values)
		for _, key := range []string{section, "metadata", "cupel"} {
			table, _ := found.(map[string]any)
			found = table[key]
		}
		switch table, isTable := found.(map[string]any); {
		case found == nil:
		case !isTable:
			return own, fmt.Errorf("%s: %s.metadata.cupel must be a table", path, section)
		case own.Values != nil:
			return own, fmt.Errorf("%s and %s both have settings; keep one", own.Path, path)
		default:
			return File{path, table}, nil
		}
	}
	return own, err
}

func read(path string) (File, error) {
	data, err := files.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return File{}, nil
	} else if err != nil {
		return File{}, err
	}
	f := File{path, map[string]any{}}
	err = toml.Unmarshal(data, &f.Values)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := syntax.Position()
		return File{}, fmt.Errorf("%s:%d:%d: %w", path, line, column, err)
	} else if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

// Apply sets each flag that the command line has not. Keys that are known, and are not among the
// flags, are another command's. A path is relative to the file.
func (f File) Apply(flags *pflag.FlagSet, known []string) error {
	for _, key := range slices.Sorted(maps.Keys(f.Values)) {
		if !slices.Contains(known, key) {
			return fmt.Errorf("%s: no setting is named %q%s", f.Path, key, Suggestion(key, known))
		}
		if flag := flags.Lookup(key); flag != nil && flag.Name == key && !flag.Changed {
			if err := f.set(flag); err != nil {
				return fmt.Errorf("%s: %s: %w", f.Path, key, err)
			}
		}
	}
	return nil
}

func (f File) set(flag *pflag.Flag) error {
	values, isList := f.Values[flag.Name].([]any)
	if !isList {
		values = []any{f.Values[flag.Name]}
	}
	placeholder, _ := pflag.UnquoteUsage(flag)
	for _, value := range values {
		text := fmt.Sprint(value)
		switch _, isBool := value.(bool); value.(type) {
		case string, int64, float64, bool:
			if flag.NoOptDefVal == "true" && !isBool {
				return errors.New("give true or false")
			} else if isBool && flag.NoOptDefVal == "" {
				return fmt.Errorf("give %s, not %s", placeholder, text)
			} else if value == false {
				continue
			} else if isBool {
				text = flag.NoOptDefVal
			}
		default:
			return errors.New("give a string, a number, true or false, or a list of those")
		}
		if slices.ContainsFunc([]string{"DIR", "FILE", "PATH"}, func(s string) bool { return strings.HasSuffix(placeholder, s) }) {
			text = f.resolve(text)
		}
		if err := flag.Value.Set(text); err != nil {
			return fmt.Errorf("%q: %w", text, err)
		}
	}
	return nil
}

// resolve keeps a path relative, so that reports are the same wherever the project is.
func (f File) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	path = filepath.Join(filepath.Dir(f.Path), path)
	here, _ := os.Getwd()
	if real, _ := filepath.EvalSymlinks(here); real == here { // else ".." would lead elsewhere
		if relative, err := filepath.Rel(here, path); err == nil {
			return relative
		}
	}
	return path
}

// Suggestion returns the end of a message about a misspelt word: the likeliest of the known ones, if
// any is likely.
func Suggestion(word string, known []string) string {
	distance := func(other string) int { return levenshtein.ComputeDistance(strings.ToLower(word), other) }
	nearest := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
	if distance(nearest) > max(2, len(word)/2) {
		return "; the names are " + strings.Join(known, ", ")
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}
