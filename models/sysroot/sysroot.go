// Package sysroot holds the C library's headers for targets that the system has none for.
//
// They declare what the models define, with glibc's constants, and take every size from the
// compiler's own macros, so one set serves all targets. Clang brings the freestanding headers.
package sysroot

import (
	"embed"
	"io/fs"

	"cupel/internal/cache"
)

//go:embed include
var embedded embed.FS

// Folder returns a folder that holds the headers.
func Folder(store *cache.Cache) (string, error) {
	headers, _ := fs.Sub(embedded, "include") // the name is well formed
	return store.Unpack("sysroot", headers)
}
