package bitcode

import (
	"bytes"
	"debug/elf"
	"os"
	"strings"
	"testing"

	"cupel/internal/front/bitcode/bitcodetest"
)

func compareWithDisassembler(t *testing.T, version string, data []byte) {
	compare(t, data, string(bitcodetest.Run(t, data, "llvm-dis-"+version, "-o", "-")))
}

func TestClangAgainstDisassembler(t *testing.T) {
	for _, version := range bitcodetest.Versions {
		for _, flags := range []string{
			"sample.c -O0 -g", "sample.c -O2 -g -fno-discard-value-names", "sample.c -O1 --target=arm64-apple-macos13",
			"sample.cpp -O0 -g", "sample.cpp -O2 -g",
		} {
			t.Run(version+" "+flags, func(t *testing.T) {
				t.Parallel()
				compareWithDisassembler(t, version, bitcodetest.Clang(t, version, nil, "testdata/"+flags))
			})
		}
	}
}

func rare(t testing.TB) []byte {
	return bitcodetest.Assemble(t, bitcodetest.Latest, string(must(os.ReadFile("testdata/rare.ll"))))
}

func TestRareInstructionsAgainstDisassembler(t *testing.T) {
	compareWithDisassembler(t, bitcodetest.Latest, rare(t))
}

func TestOldExpressionsAgainstDisassembler(t *testing.T) {
	compareWithDisassembler(t, "14", bitcodetest.Assemble(t, "14", strings.NewReplacer("ADDRESS", "ptrtoint (i8* @x to i32)").Replace(`
		@x = extern_weak global i8
		@a = global i32 select (i1 icmp ult (i32 ADDRESS, i32 9), i32 udiv exact (i32 ADDRESS, i32 3), i32 shl nsw (i32 ADDRESS, i32 1))
		@b = global float fneg (float sitofp (i32 ADDRESS to float))
		@c = global i32 extractelement (<2 x i32> insertelement (<2 x i32> <i32 1, i32 2>, i32 5, i32 ADDRESS), i32 ADDRESS)
		define void @f() { ret void }`)))
}

func crate(t testing.TB, name string) []byte {
	archive := must(os.ReadFile(bitcodetest.Rlib(t, name)))
	for {
		start := bytes.Index(archive, []byte(elf.ELFMAG))
		if start < 0 {
			t.Skip("the toolchain's crates are not ELF")
		}
		if section := must(elf.NewFile(bytes.NewReader(archive[start:]))).Section(".llvmbc"); section != nil {
			return must(section.Data())
		}
		archive = archive[start+1:]
	}
}

func TestRustAgainstDisassembler(t *testing.T) {
	for _, name := range []string{"core", "alloc", "std"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			compareWithDisassembler(t, bitcodetest.Latest, crate(t, name))
		})
	}
	flags := strings.Fields("testdata/sample.rs --crate-type=lib --emit=llvm-bc=- -g -Copt-level=1 -Cno-prepopulate-passes")
	compareWithDisassembler(t, bitcodetest.Latest, bitcodetest.Run(t, nil, "rustc", flags...))
}

func TestLayout(t *testing.T) {
	const text = `%s = type { i8, i64, x86_fp80, <3 x i16>, i128, ptr, <{ i8, i32 }>, i24 }
		@v = external global %s`
	for layout, want := range map[string][9]uint64{
		"e-i64:64-i128:128-f80:128":  {0, 8, 16, 32, 48, 64, 72, 80, 96},
		"e-p:32:32-f64:32:64-f80:32": {0, 4, 12, 24, 32, 48, 52, 60, 64},
	} {
		m := must(Open(bitcodetest.Assemble(t, bitcodetest.Latest, `target datalayout = "`+layout+`"`+text)))
		s := must(m.Scope()).ValueType(&m.Globals[0])
		if got := [9]uint64(append(s.Offsets, s.Size)); got != want {
			t.Errorf("%s: the offsets and size are %v, want %v", layout, got, want)
		}
	}
}

func TestTruncatedFilesDoNotOpen(t *testing.T) {
	data := rare(t)
	for size := range len(data) {
		if _, err := Open(data[:size]); err == nil {
			t.Fatalf("the first %d of %d bytes opened", size, len(data))
		}
	}
}

// readAll decodes all that can be decoded, and returns how many errors that gave.
func readAll(data []byte) (errors int) {
	failed := func(err error) bool {
		if err != nil {
			errors++
		}
		return err != nil
	}
	m, err := Open(data)
	if failed(err) {
		return errors
	}
	readScope := func(s *Scope, err error) {
		if failed(err) {
			return
		}
		for id := s.constants.first; id < s.constants.end(); id++ {
			_, err := s.Constant(id)
			failed(err)
		}
		if table, err := s.metadata(); !failed(err) {
			for ref := table.first; ref < table.end(); ref++ {
				_, err := s.Node(ref)
				failed(err)
			}
		}
	}
	readScope(m.Scope())
	for i := range m.Globals {
		if g := &m.Globals[i]; g.Kind == Function && g.Defined {
			if body, err := m.Body(g); !failed(err) {
				_, err := body.Names()
				readScope(body.Scope, err)
			}
		}
	}
	return errors
}

func TestDamageIsAnErrorOrHarmless(t *testing.T) {
	data, noticed := rare(t), 0
	if readAll(data) != 0 {
		t.Fatal("the whole file has errors")
	}
	for i := range data {
		data[i] ^= 1 << (i % 8)
		noticed += min(readAll(data), 1)
		data[i] ^= 1 << (i % 8)
	}
	if noticed == 0 {
		t.Error("no damage was noticed")
	}
}

func BenchmarkStd(b *testing.B) {
	data := crate(b, "std")
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			must(Open(data))
		}
	})
	b.Run("tables", func(b *testing.B) {
		for b.Loop() {
			must(must(Open(data)).Scope())
		}
	})
	b.Run("metadata", func(b *testing.B) {
		for b.Loop() {
			must(must(must(Open(data)).Scope()).metadata())
		}
	})
	b.Run("everything", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			readAll(data)
		}
	})
}

func TestAConstantMustFitItsType(t *testing.T) {
	var err error
	func() {
		defer catch(&err)
		readScalar(&record{code: constantWideInteger, fields: []uint64{0, 4}}, &Constant{Type: &Type{Kind: IntegerType, Bits: 65}})
	}()
	if err == nil {
		t.Error("2^65 was read as an i65")
	}
}
