package pass

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"cupel/internal/ir"
)

// prepareChecked prepares f, verifying it before and after every pass.
func prepareChecked(t testing.TB, f *ir.Func) (passes []string) {
	t.Helper()
	verify := func(pass string) {
		if err := ir.Verify(f); err != nil {
			t.Fatalf("after %s: %v\n%s", pass, err, f)
		}
		passes = append(passes, pass)
	}
	verify("building")
	prepare(f, verify)
	return passes
}

func count(f *ir.Func, op ir.Op) (n int) {
	for _, in := range (&function{Func: f}).instrs() {
		if in.Op == op {
			n++
		}
	}
	return n
}

// A program is a function of its seed, so that it can be made twice, and a failure named.
func TestRandomProgramsBehaveTheSame(t *testing.T) {
	const programs, runs = 3000, 6
	var allocas, kept, threaded, faults, calls int
	for seed := range uint64(programs) {
		blocks := 1 + int(seed%16)
		before, after := randomFunction(seed, blocks), randomFunction(seed, blocks)
		if slices.Contains(prepareChecked(t, after), "thread") {
			threaded++
		}
		allocas, kept = allocas+count(before, ir.Alloca), kept+count(after, ir.Alloca)
		random := rand.New(rand.NewPCG(seed, 1))
		for range runs {
			inputs := make([]uint8, random.IntN(40))
			for i := range inputs {
				inputs[i] = uint8(random.Uint32())
			}
			want, got := run(before, inputs), run(after, inputs)
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d, inputs %v:\n got %v\nwant %v\n%s\n%s", seed, inputs, got, want, before, after)
			}
			if calls += len(want.Calls); want.End == "fault" {
				faults++
			}
		}
	}
	summary := fmt.Sprintf("%d of %d stack blocks kept, %d programs threaded, %d runs faulted, %d values seen", kept, allocas, threaded, faults, calls)
	t.Log(summary)
	if kept > allocas/2 || threaded < programs/20 || faults < programs*runs/20 || faults > programs*runs/2 || calls < programs*runs/2 {
		t.Errorf("the programs exercise too little: %s", summary)
	}
}
