package cache

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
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
