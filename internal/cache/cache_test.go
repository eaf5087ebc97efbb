package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
)

func setHome(t *testing.T, folder string) {
	t.Setenv("XDG_CACHE_HOME", folder)
	t.Setenv("HOME", folder)
}

func TestConcurrentRunsSeeWholeEntries(t *testing.T) {
	setHome(t, t.TempDir())
	want := strings.Repeat("contents", 1<<14)
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() {
			got, err := new(Cache).Read("a/b", func() ([]byte, error) { return []byte(want), nil })
			if err != nil || string(got) != want {
				t.Errorf("got %d bytes, %v", len(got), err)
			}
		})
	}
	runs.Wait()
	if _, err := new(Cache).Read("a/b", func() ([]byte, error) { return nil, errors.New("made again") }); err != nil {
		t.Error(err)
	}
}

func TestAnUnwritableCacheLeavesNothing(t *testing.T) {
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	setHome(t, filepath.Join(os.DevNull, "cache"))
	var c Cache
	if got, err := c.Read("a/b", func() ([]byte, error) { return []byte("x"), nil }); err != nil || string(got) != "x" {
		t.Fatalf("got %q, %v", got, err)
	}
	if folder, err := c.Unpack("headers", fstest.MapFS{"a.h": {}}); !strings.Contains(folder, "/cupel/headers/") || c.Trouble() == nil {
		t.Errorf("got %s, %v and the trouble %v", folder, err, c.Trouble())
	}
	if err := c.Close(); err != nil {
		t.Fatal(err)
	}
	if left, err := os.ReadDir(scratch); err != nil || len(left) != 0 {
		t.Errorf("left %v, %v", left, err)
	}
}

func TestKeysKeepPartsApart(t *testing.T) {
	if Key("ab", "c") == Key("a", "bc") {
		t.Error("the keys are the same")
	}
}

func TestDamageToAnyFileIsMended(t *testing.T) {
	home, tree := t.TempDir(), fstest.MapFS{"a.h": {Data: []byte("first")}, "sys/b.h": {Data: []byte("second")}}
	setHome(t, home)
	use := func() {
		t.Helper()
		var c Cache
		entry, err := c.Read("a/b", func() ([]byte, error) { return []byte("contents"), nil })
		folder, folderErr := c.Unpack("headers", tree)
		first, _ := os.ReadFile(filepath.Join(folder, "a.h"))
		second, _ := os.ReadFile(filepath.Join(folder, "sys/b.h"))
		if got := string(slices.Concat(entry, first, second)); got != "contentsfirstsecond" {
			t.Fatalf("got %q, %v", got, errors.Join(err, folderErr))
		}
	}
	use()
	damaged := 0
	err := filepath.WalkDir(home, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); len(data) > 0 {
			damaged, data[0] = damaged+1, data[0]^1
			err = os.WriteFile(path, data, 0o600)
			use()
			err = errors.Join(err, os.Remove(path))
			use()
		}
		return err
	})
	if err != nil || damaged != 4 {
		t.Errorf("%d files were damaged: %v", damaged, err)
	}
}
