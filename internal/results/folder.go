package results

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"cupel/internal/files"
)

const (
	mostBytes = 1 << 30
	drawers   = 256  // each has its share of the bytes, so that trimming never lists the whole cache
	diskBlock = 4096 // the least that a file is counted as
)

// folder holds entries, each of which is a checksum and then JSON. An entry appears by a rename, so
// runs need no lock. Trouble with the folder costs only time.
type folder struct {
	path  string
	limit int64
	note  func(trouble error)
}

func (f folder) file(name string) string { return filepath.Join(f.path, name[:2], name[2:]) }

// checksum includes the name, so that an entry holds only where it was written.
func checksum(name string, body []byte) []byte {
	sum := sha256.Sum256(append([]byte(name), body...))
	return sum[:]
}

func (f folder) read(name string) (versions []version) {
	data, err := files.Read(f.file(name))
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
	if err == nil {
		err = files.Publish(f.file(name), append(checksum(name, body), body...))
	}
	if err != nil {
		f.note(err)
	}
	f.trim(filepath.Dir(f.file(name)))
}

// trim removes what was used longest ago, which in time includes the drafts of runs that were killed.
func (f folder) trim(drawer string) {
	entries, _ := os.ReadDir(drawer)
	var kept []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && len(info.Name()) >= 2*sha256.Size-2 {
			kept = append(kept, info)
		}
	}
	slices.SortFunc(kept, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	room := f.limit / drawers
	for _, file := range kept {
		if room -= max(file.Size(), diskBlock); room < 0 {
			_ = os.Remove(filepath.Join(drawer, file.Name()))
		}
	}
}
