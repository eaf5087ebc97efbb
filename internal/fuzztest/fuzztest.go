// Package fuzztest holds what the fuzz targets share. Go's fuzzer itself finds crashes and hangs.
package fuzztest

import (
	"os"
	"path/filepath"
	"runtime/metrics"
	"testing"
)

// What reading an input may allocate, garbage included.
const (
	allowance = 64 << 20
	perByte   = 16 << 10
)

// Frugally runs read, and fails if it allocates out of proportion to an input of so many bytes.
func Frugally(t testing.TB, size int, read func()) {
	t.Helper()
	before := allocated()
	read()
	if used := allocated() - before; used > allowance+perByte*uint64(size) {
		t.Fatalf("reading %d bytes allocated %d MB", size, used>>20)
	}
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// Files returns the contents of the files that match some patterns, each of which must match one.
func Files(t testing.TB, patterns ...string) (contents [][]byte) {
	t.Helper()
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern)
		if len(paths) == 0 {
			t.Fatalf("no file matches %s", pattern)
		}
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			contents = append(contents, data)
		}
	}
	return contents
}
