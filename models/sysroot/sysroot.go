// Package sysroot holds the C library's headers for targets that the system has none for.
//
// They declare what the models define, with glibc's constants, and take every size from the
// compiler's own macros, so one set serves all targets. Clang brings the freestanding headers.
package sysroot

import (
	"embed"
	"io/fs"
	"path"
	"strings"

	"cupel/internal/cache"
)

//go:embed include
var embedded embed.FS

// Folder returns a folder that holds the headers.
func Folder(store *cache.Cache) (folder string, err error) {
	// Neither Glob nor ReadFile can fail: the patterns are constants, and the files are in the binary.
	names, _ := fs.Glob(embedded, "include/*.h")
	nested, _ := fs.Glob(embedded, "include/*/*.h")
	texts, key := map[string][]byte{}, ""
	for _, name := range append(names, nested...) {
		texts[name], _ = embedded.ReadFile(name)
		key = cache.Key(key, name, string(texts[name]))
	}
	for name, text := range texts {
		written, err := store.Path(path.Join("sysroot", key, name), func() ([]byte, error) { return text, nil })
		if err != nil {
			return "", err
		}
		folder = strings.TrimSuffix(written, strings.TrimPrefix(name, "include"))
	}
	return folder, nil
}
