// Package cache keeps what is costly to make in the user's cache folder.
//
// An entry's name holds a Key of everything that it was made from, so entries are never stale. Each
// has a checksum, and one that is damaged is made again. Any number of runs may share the folder.
// Where it cannot be written, entries last only until Close.
package cache

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"hash/fnv"
	"os"
	"path/filepath"
	"sync"

	"cupel/internal/files"
)

// Cache is safe for concurrent use. The zero value is ready.
type Cache struct {
	mutex   sync.Mutex
	scratch string   // holds the folders that could not be kept
	trouble error    // why the first entry could not
	unkept  sync.Map // from the name of such an entry to its contents
}

// Key digests the things that an entry is made from.
func Key(parts ...string) string {
	digest := fnv.New128a()
	for _, part := range parts {
		_, _ = fmt.Fprintf(digest, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(digest.Sum(nil))
}

// Home returns the cache's folder.
func Home() (string, error) {
	root, err := os.UserCacheDir()
	return filepath.Join(root, "cupel"), err
}

func checksum(name string, data []byte) []byte {
	return binary.BigEndian.AppendUint32(nil, crc32.Update(crc32.ChecksumIEEE([]byte(name)), crc32.IEEETable, data))
}

// Find returns an entry's contents, if they are there and whole.
func (c *Cache) Find(name string) (data []byte, found bool) {
	if data, found := c.unkept.Load(name); found {
		return data.([]byte), true
	}
	home, err := Home()
	if err == nil {
		data, err = files.Read(filepath.Join(home, name))
	}
	end := len(data) - crc32.Size
	if err != nil || end < 0 || !bytes.Equal(data[end:], checksum(name, data[:end])) {
		return nil, false
	}
	return data[:end], true
}

// Read returns an entry's contents, calling produce if there are none yet.
func (c *Cache) Read(name string, produce func() ([]byte, error)) ([]byte, error) {
	if data, found := c.Find(name); found {
		return data, nil
	}
	data, err := produce()
	if err != nil {
		return nil, err
	}
	home, err := Home()
	if err == nil {
		err = files.Publish(filepath.Join(home, name), append(data[:len(data):len(data)], checksum(name, data)...))
	}
	if err != nil {
		c.Note(err)
		c.unkept.Store(name, data)
	}
	return data, nil
}

// Note is told why something could not be kept.
func (c *Cache) Note(trouble error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.trouble = cmp.Or(c.trouble, trouble)
}

// Trouble returns the first thing that Note was told.
func (c *Cache) Trouble() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.trouble
}

// Close removes the entries that could not be kept.
func (c *Cache) Close() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return os.RemoveAll(c.scratch)
}
