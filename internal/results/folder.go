package results

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"
)

const (
	mostBytes = 1 << 30
	drawers   = 256  // each has its share of the bytes, so that trimming never lists the whole cache
	diskBlock = 4096 // the least that a file is counted as
)

// folder holds entries, each of which is a checksum and then JSON. An entry appears by a rename, so
// runs need no lock. Trouble with the folder costs only time, and is not reported.
type folder struct {
	path  string
	limit int64
}

func (f folder) file(name string) string { return filepath.Join(f.path, name[:2], name[2:]) }

// checksum includes the name, so that an entry holds only where it was written.
func checksum(name string, body []byte) []byte {
	sum := sha256.Sum256(append([]byte(name), body...))
	return sum[:]
}

func (f folder) read(name string) (versions []version) {
	data, err := os.ReadFile(f.file(name))
	if err != nil || len(data) < sha256.Size {
		return nil
	}
	if body := data[sha256.Size:]; !bytes.Equal(data[:sha256.Size], checksum(name, body)) || json.Unmarshal(body, &versions) != nil {
		return nil
	}
	return versions
}

func (f folder) touch(name string) { _ = os.Chtimes(f.file(name), time.Time{}, time.Now()) }

func (f folder) write(name string, versions []version) {
	body, err := json.Marshal(versions)
	drawer := filepath.Dir(f.file(name))
	if err != nil || os.MkdirAll(drawer, 0o777) != nil {
		return
	}
	// os.CreateTemp would keep the entry from the other users of a shared folder.
	draft := fmt.Sprintf("%s.%x", f.file(name), rand.Uint64())
	if os.WriteFile(draft, append(checksum(name, body), body...), 0o666) != nil || os.Rename(draft, f.file(name)) != nil {
		_ = os.Remove(draft)
	}
	f.trim(drawer)
}

// trim removes what was used longest ago, which in time includes the drafts of runs that were killed.
func (f folder) trim(drawer string) {
	entries, _ := os.ReadDir(drawer)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && len(info.Name()) >= 2*sha256.Size-2 {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	room := f.limit / drawers
	for _, file := range files {
		if room -= max(file.Size(), diskBlock); room < 0 {
			_ = os.Remove(filepath.Join(drawer, file.Name()))
		}
	}
}

// Binary identifies this build of Cupel, with the solver and the models in it. Near the start of a
// program, Go's linker puts an identifier that ends with a digest of the whole.
var Binary = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	// Unlike the path, this is still the running program after an upgrade.
	file, err := os.Open("/proc/self/exe")
	if err != nil {
		file, err = os.Open(path)
	}
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	start := make([]byte, 32<<10)
	if _, err := io.ReadFull(file, start); err != nil {
		return "", err
	}
	for _, marker := range []string{"Go\x00\x00", "Go build ID: \""} { // of ELF and of Mach-O
		_, rest, _ := bytes.Cut(start, []byte(marker))
		if id := regexp.MustCompile(`^([\w-]+/){3}[\w-]+`).Find(rest); id != nil {
			return string(id), nil
		}
	}
	return "", fmt.Errorf("%s has no build ID", path)
})
