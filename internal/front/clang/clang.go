// Package clang compiles C, C++ and textual LLVM IR with the user's own clang.
//
// No optimiser runs, since optimisers delete bugs. Clang's sanitizers spell out the checks that
// only the language can make, and the bitcode reader turns their handlers into obligations, so no
// sanitizer runtime is needed. The bitcode comes back through a pipe.
//
// Starting clang is most of the time that a small proof takes, so a compilation is exactly one
// process: the compiler's version, which the flags depend on, is asked once and cached.
package clang

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"cupel/internal/cache"
	"cupel/internal/front/compiler"
)

// The versions whose bitcode the reader is tested on.
const (
	Oldest = 14
	Newest = 22
)

const remedy = "install it (apt-get install clang, or brew install llvm), or set CUPEL_CLANG to its path"

// Compiler is an installed clang.
type Compiler struct {
	Path     string
	Version  int
	Identity string // changes whenever the binary does

	store *cache.Cache
}

// Find returns the clang that CUPEL_CLANG names, or else the first that is installed and new enough.
func Find(ctx context.Context, store *cache.Cache) (*Compiler, error) {
	if name := os.Getenv("CUPEL_CLANG"); name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			return nil, fmt.Errorf("CUPEL_CLANG names no program: %w", err)
		}
		return Open(ctx, store, path)
	}
	var unusable error
	for _, name := range candidates() {
		if path, err := exec.LookPath(name); err == nil {
			found, err := Open(ctx, store, path)
			if err == nil {
				return found, nil
			}
			unusable = err
		}
	}
	if unusable != nil {
		return nil, unusable
	}
	return nil, errors.New("clang was not found; " + remedy)
}

// Finder returns a function that calls Find when it is first called, as some runs need no clang.
func Finder(ctx context.Context, store *cache.Cache) func() (*Compiler, error) {
	return sync.OnceValues(func() (*Compiler, error) { return Find(ctx, store) })
}

func candidates() []string {
	names := []string{"clang"}
	for version := Newest; version >= Oldest; version-- {
		names = append(names, "clang-"+strconv.Itoa(version))
	}
	return append(names, "/opt/homebrew/opt/llvm/bin/clang", "/usr/local/opt/llvm/bin/clang")
}

// Open returns the clang at path.
func Open(ctx context.Context, store *cache.Cache, path string) (*Compiler, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	c := &Compiler{Path: path, store: store, Identity: cache.Key(path, fmt.Sprint(info.Size(), info.ModTime().UnixNano()))}
	version, err := store.Read("clang/"+c.Identity, func() ([]byte, error) {
		out, err := compiler.Run(ctx, path, "a request for its version", []byte("__clang_major__"), "-E", "-P", "-xc", "-")
		return out.Data, err
	})
	if err != nil {
		return nil, err
	}
	if c.Version, err = strconv.Atoi(strings.TrimSpace(string(version))); err != nil {
		return nil, fmt.Errorf("%s is not clang; %s", path, remedy)
	}
	if c.Version < Oldest {
		return nil, fmt.Errorf("%s is clang %d, and %d or later is needed; %s", path, c.Version, Oldest, remedy)
	}
	return c, nil
}
