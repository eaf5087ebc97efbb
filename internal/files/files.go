// Package files reads the files that users give, and writes those that they ask for.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Largest is the size in bytes of the largest input.
const Largest = 1 << 30

// ErrTooLarge is the error of a larger one.
var ErrTooLarge = fmt.Errorf("it is larger than %d GiB, which is the most that Cupel reads", Largest>>30)

// Read returns the contents of a file or a pipe.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	if info.Size() <= Largest {
		data.Grow(int(info.Size()) + bytes.MinRead)
		_, err = data.ReadFrom(io.LimitReader(file, Largest+1))
	}
	if max(info.Size(), int64(data.Len())) > Largest {
		return nil, fmt.Errorf("%s: %w", path, ErrTooLarge)
	}
	return data.Bytes(), err
}

// ReadRegular is Read, but refuses a device or a pipe, which might never end.
func ReadRegular(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	return Read(path)
}

// ReadText is Read, for text that may start with a byte-order mark. It returns UTF-8 without one.
func ReadText(path string) ([]byte, error) {
	data, err := Read(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	return data, err
}

// Write writes a file, a device or a pipe. If the disk fills, it leaves no part of a file that could
// be taken for the whole.
func Write(path string, data []byte) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		if info, _ := os.Lstat(path); info != nil && info.Mode().IsRegular() {
			_ = os.Remove(path)
		} else {
			_ = os.Truncate(path, 0)
		}
	}
	return err
}

// Publish makes a file appear whole, with its folder, for other processes that may be reading it.
func Publish(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), fs.ModePerm); err != nil {
		return err
	}
	// os.CreateTemp would keep the file from the other users of a shared folder.
	draft := fmt.Sprintf("%s.%x", path, rand.Uint64())
	err := Write(draft, data)
	if err == nil {
		if err = os.Rename(draft, path); err != nil {
			_ = os.Remove(draft)
		}
	}
	return err
}
