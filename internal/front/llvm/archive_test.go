package llvm

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cupel/internal/front/bitcode/bitcodetest"
)

type archiveFormat struct{ compiler, archiver string }

var archiveFormats = []archiveFormat{
	{"--target=x86_64-linux -emit-llvm", "rcs --format=gnu"},
	{"--target=x86_64-linux -emit-llvm", "rcS --format=gnu"},
	{"--target=x86_64-linux -fembed-bitcode", "rcs --format=bsd"},
	{"--target=arm64-apple-macos -fembed-bitcode", "rcs --format=darwin"},
}

// write returns the path of an archive of two members.
func (c archiveFormat) write(t testing.TB) string {
	folder := t.TempDir()
	path := filepath.Join(folder, "lib.a")
	args := append(strings.Fields(c.archiver), path)
	for _, name := range []string{"first", "a_second_with_a_long_name"} {
		object := filepath.Join(folder, name+".o")
		flags := append(strings.Fields(c.compiler), "-c", "-xc", "-", "-o", object)
		bitcodetest.Run(t, []byte("int "+name+"(void) { return 1; }"), "clang-"+bitcodetest.Latest, flags...)
		args = append(args, object)
	}
	bitcodetest.Run(t, nil, "llvm-ar-"+bitcodetest.Latest, args...)
	return path
}

func TestArchiveFormats(t *testing.T) {
	for _, c := range archiveFormats {
		path := c.write(t)
		archive := must(OpenArchive(path, Options{}))
		s := must(archive.Find("a_second_with_a_long_name"))
		if s == nil || s.Module.Name != path+"(a_second_with_a_long_name.o)" || must(archive.Find("third")) != nil {
			t.Fatalf("%v: found %+v", c, s)
		}
		data := must(os.ReadFile(path))
		if modules := must(ReadArchive("lib.a", data, Options{})); len(modules) != 2 {
			t.Errorf("%v: read %d modules", c, len(modules))
		}
		if _, err := ReadArchive("lib.a", data[:len(data)-9], Options{}); err == nil {
			t.Errorf("%v: a truncated archive was read", c)
		}
	}
}

func TestRustStandardLibraryIsFullyModelled(t *testing.T) {
	for _, crate := range []string{"core", "alloc", "std", "hashbrown"} {
		t.Run(crate, func(t *testing.T) {
			t.Parallel()
			modules := must(ReadArchive(crate, must(os.ReadFile(bitcodetest.Rlib(t, crate))), Options{Library: true}))
			if len(modules) == 0 {
				t.Fatal("there is no bitcode")
			}
			for _, m := range modules {
				for _, text := range must(loadAll(m)) {
					if !strings.HasPrefix(text, "the inline assembly") {
						t.Error(text)
					}
				}
			}
		})
	}
}

func BenchmarkStd(b *testing.B) {
	path := bitcodetest.Rlib(b, "std")
	b.Run("find", func(b *testing.B) {
		for b.Loop() {
			must(must(OpenArchive(path, Options{Library: true})).Find("rust_eh_personality"))
		}
	})
	b.Run("first function", func(b *testing.B) {
		for b.Loop() {
			must(must(must(OpenArchive(path, Options{Library: true})).Find("rust_eh_personality")).Func())
		}
	})
	b.Run("every function", func(b *testing.B) {
		for b.Loop() {
			for _, s := range must(must(OpenArchive(path, Options{Library: true})).Find("rust_eh_personality")).Module.Symbols {
				if s.Func != nil {
					must(s.Func())
				}
			}
		}
	})
}
