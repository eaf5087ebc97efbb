package results

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"cupel/internal/engine"
	"cupel/internal/ir"
)

func entryName(n int) string { return fmt.Sprintf("ab%062x", n) }

func TestADamagedEntryIsAMiss(t *testing.T) {
	f, name := folder{t.TempDir(), mostBytes, func(err error) { t.Error(err) }}, entryName(0)
	f.write(name, []version{{Digest: []byte("digest"), Result: engine.Result{Verdict: engine.Verified}}})
	whole, err := os.ReadFile(f.file(name))
	if err != nil || len(f.read(name)) != 1 {
		t.Fatal("the entry was not kept", err)
	}
	rapid.Check(t, func(t *rapid.T) {
		damaged, at := bytes.Clone(whole), rapid.IntRange(0, len(whole)-1).Draw(t, "at")
		if damaged[at] ^= rapid.ByteMin(1).Draw(t, "bits"); rapid.Bool().Draw(t, "cut") {
			damaged = whole[:at]
		}
		if err := os.WriteFile(f.file(name), damaged, 0o666); err != nil || f.read(name) != nil {
			t.Fatal("it was read", err)
		}
	})
	if err := os.WriteFile(f.file(entryName(1)), whole, 0o666); err != nil || f.read(entryName(1)) != nil {
		t.Error("an entry was read under another's name", err)
	}
}

func TestWritersKeepEntriesWholeAndTheFolderBounded(t *testing.T) {
	const room = 40
	f := folder{t.TempDir(), drawers * room * diskBlock, func(err error) { t.Error(err) }}
	var writers sync.WaitGroup
	for w := range 4 {
		writers.Go(func() {
			for range 20 {
				f.write(entryName(0), []version{{Digest: bytes.Repeat([]byte{byte(w)}, 1000*w)}})
				if got := f.read(entryName(0)); len(got) != 1 {
					t.Errorf("read %d versions", len(got))
				}
			}
		})
	}
	writers.Wait()
	for n := range 2 * room {
		f.write(entryName(n), nil)
	}
	if files, _ := fs.Glob(os.DirFS(f.path), filepath.Join("ab", "*")); len(files) != room {
		t.Errorf("%d files are left", len(files))
	}
}

// TestEveryFieldOfAnInstructionCounts also shows that the numbers of positions do not.
func TestEveryFieldOfAnInstructionCounts(t *testing.T) {
	spell := func(in ir.Instr) string {
		e := newEncoder()
		e.add(in)
		return string(e.bytes)
	}
	base := ir.Instr{Pos: 1, Var: 1}
	for i := range reflect.TypeOf(base).NumField() {
		changed := base
		switch field := reflect.ValueOf(&changed).Elem().Field(i); field.Kind() {
		case reflect.Slice:
			field.Set(reflect.MakeSlice(field.Type(), 1, 1))
		case reflect.Pointer:
			field.Set(reflect.New(field.Type().Elem()))
		case reflect.Struct:
			field.Field(0).SetUint(2)
		default:
			field.Set(reflect.ValueOf(2).Convert(field.Type()))
		}
		name := reflect.TypeOf(base).Field(i).Name
		if counts := spell(changed) != spell(base); counts == (name == "Pos" || name == "Var") {
			t.Errorf("%s counts: %v", name, counts)
		}
	}
}

func TestAFunctionHasNoSpelling(t *testing.T) {
	e := newEncoder()
	if e.add(engine.Options{}); e.opaque {
		t.Error("the default options are opaque")
	}
	if e.add(map[string]any{"hook": strings.ToLower}); !e.opaque {
		t.Error("a function was spelt")
	}
}
