package llvm

import (
	"os"
	"strings"
	"testing"

	"cupel/internal/front/bitcode"
	"cupel/internal/front/bitcode/bitcodetest"
	"cupel/internal/fuzztest"
)

// weight is the size of a file, with an allowance for the contents of the variables that it defines.
func weight(data []byte) int {
	size := len(data)
	if m, err := bitcode.Open(data); err == nil {
		if scope, err := m.Scope(); err == nil {
			for i := range m.Globals {
				size += int(min(scope.ValueType(&m.Globals[i]).Size, maxInitialised) >> 10)
			}
		}
	}
	return size
}

func FuzzBitcode(f *testing.F) {
	f.Add(bitcodetest.Assemble(f, bitcodetest.Latest, string(must(os.ReadFile(samples+"rare.ll")))))
	f.Add(bitcodetest.Clang(f, bitcodetest.Latest, nil, samples+"sample.c -O1 -g"))
	f.Add(bitcodetest.Clang(f, bitcodetest.Latest, nil, samples+"sample.c -O3"))
	f.Add(bitcodetest.Clang(f, bitcodetest.Versions[0], nil, samples+"sample.c -fsanitize=undefined"+unoptimised))
	f.Add(bitcodetest.Clang(f, bitcodetest.Latest, nil, samples+"sample.cpp -O2"))
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzztest.Frugally(t, weight(data), func() {
			if err := readDamaged(data); err != nil && !strings.HasPrefix(err.Error(), "damaged.bc: ") {
				t.Errorf("the error does not name the file: %v", err)
			}
		})
	})
}

func FuzzArchive(f *testing.F) {
	for _, format := range archiveFormats {
		f.Add(must(os.ReadFile(format.write(f))))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzztest.Frugally(t, len(data), func() {
			archive, err := NewArchive("lib.a", data, Options{})
			if err == nil {
				_, err = archive.Find("first")
			}
			if err == nil {
				_, err = ReadArchive("lib.a", data, Options{})
			}
			if err != nil && !strings.HasPrefix(err.Error(), "lib.a") {
				t.Errorf("the error does not name the file: %v", err)
			}
		})
	})
}
