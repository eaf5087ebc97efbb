package engine_test

import (
	"testing"

	"cupel/internal/cache"
	"cupel/internal/engine"
	"cupel/internal/front/clang"
	"cupel/internal/ir"
	"cupel/internal/link"
	"cupel/models"
)

// verifyEachTime times the engine alone, on a file that is compiled once.
func verifyEachTime(b *testing.B, file string, flags ...string) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	store := new(cache.Cache)
	cc, err := clang.Find(b.Context(), store)
	must(err)
	include, err := models.Include(store)
	must(err)
	unit, err := cc.Compile(b.Context(), "testdata/"+file, clang.Options{Flags: flags, Include: include})
	must(err)
	library := models.NewLibrary(b.Context(), store, func() (*clang.Compiler, error) { return cc, nil }, unit.Module.Target)
	program, err := link.Link([]*ir.Module{unit.Module}, library)
	must(err)
	entry, err := program.Lookup("main")
	must(err)
	instructions := 0
	for b.Loop() {
		result, err := engine.Verify(b.Context(), program, entry, engine.Options{Cores: 2})
		if must(err); result.Verdict != engine.Verified {
			b.Fatalf("%s is %v", file, result.Verdict)
		}
		instructions += result.Stats.Instructions
	}
	b.ReportMetric(float64(instructions)/1e6/b.Elapsed().Seconds(), "Minstr/s")
}

func BenchmarkConcrete(b *testing.B) { verifyEachTime(b, "concrete.c") }

func BenchmarkBranches(b *testing.B) { verifyEachTime(b, "branches.c") }

func BenchmarkBlocks(b *testing.B) {
	for _, count := range []string{"1000", "10000", "100000"} {
		b.Run(count, func(b *testing.B) { verifyEachTime(b, "blocks.c", "-DN="+count) })
	}
}
