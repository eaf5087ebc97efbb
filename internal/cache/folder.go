package cache

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"cupel/internal/files"
)

// Folder is an entry of several files, for other programs to read.
type Folder struct {
	Path   string
	Digest string // of its files' names and contents
}

// Folder returns an entry, calling fill on an empty folder if there is none yet.
func (c *Cache) Folder(name string, fill func(folder string) error) (Folder, error) {
	home, unwritable := Home()
	if unwritable == nil {
		folder, err := ensure(filepath.Join(home, name), fill)
		if _, isFiles := errors.AsType[*fs.PathError](err); !isFiles {
			return folder, err
		}
		unwritable = err
	}
	scratch, err := c.scratchFolder()
	if err != nil {
		return Folder{}, fmt.Errorf("neither the cache nor the temporary folder can be written; set XDG_CACHE_HOME or TMPDIR: %w", err)
	}
	folder, err := ensure(filepath.Join(scratch, "cupel", name), fill) // the system's headers are known by their path
	if err == nil {
		c.Note(unwritable)
	}
	return folder, err
}

// Unpack returns a folder that holds a copy of some files.
func (c *Cache) Unpack(kind string, tree fs.FS) (string, error) {
	digest, err := Digest(tree)
	if err != nil {
		return "", err
	}
	folder, err := c.Folder(filepath.Join(kind, digest), func(folder string) error { return os.CopyFS(folder, tree) })
	return folder.Path, err
}

func (c *Cache) scratchFolder() (_ string, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.scratch == "" {
		c.scratch, err = os.MkdirTemp("", "cupel-")
	}
	return c.scratch, err
}

// sealed returns the folder if its files are those that its seal, which lies beside it, describes.
func sealed(path string) (Folder, bool) {
	seal, _ := files.Read(path + ".seal")
	digest, err := Digest(os.DirFS(path))
	return Folder{path, digest}, err == nil && digest == string(seal)
}

func ensure(path string, fill func(folder string) error) (Folder, error) {
	if folder, ok := sealed(path); ok {
		return folder, nil
	}
	// Two fillings may differ, and must not be mixed, so runs take turns.
	unlock, err := lock(filepath.Dir(path))
	if err != nil {
		return Folder{}, err
	}
	defer unlock()
	if folder, ok := sealed(path); ok {
		return folder, nil
	}
	if err := errors.Join(os.RemoveAll(path), os.Mkdir(path, fs.ModePerm)); err != nil {
		return Folder{}, err
	}
	if err := fill(path); err != nil {
		return Folder{}, errors.Join(err, os.RemoveAll(path))
	}
	digest, err := Digest(os.DirFS(path))
	if err == nil {
		err = files.Publish(path+".seal", []byte(digest))
	}
	return Folder{path, digest}, err
}

func lock(folder string) (unlock func(), err error) {
	if err := os.MkdirAll(folder, fs.ModePerm); err != nil {
		return nil, err
	}
	file, err := os.Open(folder)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err != nil {
		return nil, errors.Join(&fs.PathError{Op: "lock", Path: folder, Err: err}, file.Close())
	}
	return func() { _ = file.Close() }, nil
}

// Digest returns a Key of the names and contents of some files.
func Digest(tree fs.FS) (string, error) {
	var sums []string
	buffer := make([]byte, 32<<10)
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := tree.Open(name)
		if err != nil {
			return err
		}
		sum := crc32.NewIEEE()
		_, err = io.CopyBuffer(sum, struct{ io.Reader }{file}, buffer) // or a file would make a buffer of its own
		sums = append(sums, name, string(sum.Sum(nil)))
		return errors.Join(err, file.Close())
	})
	return Key(sums...), err
}
