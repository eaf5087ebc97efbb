package rustc_test

import (
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	"cupel/internal/cache"
	"cupel/internal/check"
	"cupel/internal/engine"
	"cupel/internal/front/clang"
	"cupel/internal/front/llvm"
	"cupel/internal/front/rustc"
	"cupel/internal/ir"
	"cupel/models"
)

func must[T any](b *testing.B) func(T, error) T {
	return func(v T, err error) T {
		if err != nil {
			b.Fatal(err)
		}
		return v
	}
}

func processorTime() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return usage.Utime.Nano() + usage.Stime.Nano()
}

// BenchmarkVerify times all but rustc: each run opens the bitcode and the libraries afresh.
func BenchmarkVerify(b *testing.B) {
	store := new(cache.Cache)
	toolchain := must[*rustc.Toolchain](b)(rustc.Open(b.Context(), store, ""))
	findClang := sync.OnceValues(func() (*clang.Compiler, error) { return clang.Find(b.Context(), store) })
	for _, entry := range must[[]os.DirEntry](b)(os.ReadDir("testdata")) {
		data := must[[]byte](b)(toolchain.Bitcode(b.Context(), filepath.Join("testdata", entry.Name()), nil))
		b.Run(entry.Name(), func(b *testing.B) {
			before := processorTime()
			for b.Loop() {
				module := must[*ir.Module](b)(llvm.Read(entry.Name(), data, llvm.Options{Unoptimised: true}))
				libc := models.NewLibrary(b.Context(), store, findClang, module.Target)
				program := must[rustc.Program](b)(toolchain.Link([]*ir.Module{module}, nil, libc))
				options := engine.Options{Disabled: check.Set(0).With(check.Leak), Cores: 2}
				result := must[engine.Result](b)(engine.Verify(b.Context(), program.FixedOrder, rustc.Tests(module)[0].Entry, options))
				if result.Verdict != engine.Verified {
					b.Fatalf("%+v", result)
				}
			}
			b.ReportMetric(float64(processorTime()-before)/float64(b.N), "cpu-ns/op")
		})
	}
}
