// Package cache keeps files that are costly to make in the user's cache folder.
//
// An entry's name holds a Key of everything that it was made from, so entries never change and
// are never stale. Each appears by an atomic rename, so any number of runs may share the folder.
// Where the folder cannot be written, entries go to a temporary one that Close removes.
package cache

import (
	"encoding/hex"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"sync"
)

// Cache is safe for concurrent use. The zero value is ready.
type Cache struct {
	mu      sync.Mutex
	scratch string
}

// Key digests the things that an entry is made from.
func Key(parts ...string) string {
	digest := fnv.New128a()
	for _, part := range parts {
		_, _ = fmt.Fprintf(digest, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(digest.Sum(nil))
}

// Path returns the file that holds the entry, calling produce if there is none yet.
func (c *Cache) Path(name string, produce func() ([]byte, error)) (string, error) {
	root, err := os.UserCacheDir()
	path := filepath.Join(root, "cupel", name)
	if err == nil {
		if _, err := os.Stat(path); err == nil {
			return path, nil
		}
	}
	data, failure := produce()
	if failure != nil {
		return "", failure
	}
	if err == nil && publish(path, data) == nil {
		return path, nil
	}
	return c.publishForThisRun(name, data)
}

// Read returns the entry's contents, calling produce if there is none yet.
func (c *Cache) Read(name string, produce func() ([]byte, error)) ([]byte, error) {
	path, err := c.Path(name, produce)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// Close removes the entries that could not be kept.
func (c *Cache) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return os.RemoveAll(c.scratch)
}

func (c *Cache) publishForThisRun(name string, data []byte) (path string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.scratch == "" {
		if c.scratch, err = os.MkdirTemp("", "cupel-"); err != nil {
			return "", fmt.Errorf("neither the cache nor the temporary folder can be written; set XDG_CACHE_HOME or TMPDIR: %w", err)
		}
	}
	path = filepath.Join(c.scratch, name)
	return path, publish(path, data)
}

func publish(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".new-")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}
