// Package models holds the C and C++ sources that stand in for libc, libm and the language
// runtimes, and the headers that tests include.
//
// A model is plain C or C++ over the primitives in include/cupel_model.h. It checks most of its
// preconditions simply by making the accesses that the real function would, and may do whatever
// the environment may. Lines that start with MODEL say what a file offers, so the index needs no
// compiler. A file is compiled when one of its definitions is first wanted, and kept in the
// user's cache.
//
// Only the files in libstdcxx, and the user's own, see the system's headers. One of Cupel's is not
// rebuilt when those change: their ABI does not. One of the user's is, whatever it includes.
package models

import (
	"embed"
	"io/fs"
	"sync"

	"cupel/internal/cache"
)

//go:embed include libc libm cxx libstdcxx runtime threads
var embedded embed.FS

type file struct{ name, text string }

func embeddedFiles(pattern string) []file {
	// Neither can fail: the patterns are constants, and the files are in the binary.
	names, _ := fs.Glob(embedded, pattern)
	all := make([]file, len(names))
	for i, name := range names {
		text, _ := embedded.ReadFile(name)
		all[i] = file{name, string(text)}
	}
	return all
}

// Neither can fail: the folder is in the binary.
var (
	headers, _ = fs.Sub(embedded, "include")
	headerKey  = sync.OnceValue(func() string {
		digest, _ := cache.Digest(headers)
		return digest
	})
)

// Include returns a folder that holds the headers.
func Include(store *cache.Cache) (string, error) { return store.Unpack("include", headers) }
