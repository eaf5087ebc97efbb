package equivalence

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cupel/internal/front/wasm"
	"cupel/internal/term"
)

func TestAReciprocalIsOnlyUsedIfItIsExact(t *testing.T) {
	used := 0
	rapid.Check(t, func(t *rapid.T) {
		divisor, signed := rapid.Uint32Min(2).Draw(t, "divisor"), rapid.Bool().Draw(t, "signed")
		table, model := term.NewTable(), &term.Model{}
		input, dropped := table.Var(32), rapid.SampledFrom([]uint64{0, 0, 1, 8, 16}).Draw(t, "dropped")
		x, e := table.Binary(term.LShr, input, table.Const(32, dropped)), table.NewEvaluator(model)
		want := table.Binary(map[bool]term.Op{false: term.UDiv, true: term.SDiv}[signed], x, table.Const(32, uint64(divisor)))
		for k := 32; k < 64; k++ {
			for extra := range uint64(3) {
				got := byReciprocal(table, x, divisor, uint32(1<<k/uint64(divisor)+extra), signed)
				if got == term.None {
					continue
				}
				used++
				// Rounding goes wrong first beside the multiples of the divisor that are furthest out.
				for _, end := range []uint32{0, 1<<31 - 1, 1 << 31, ^uint32(0) >> dropped} {
					for _, near := range []uint32{end, end - end%divisor, end - end%divisor - 1, -(end - end%divisor), 1 - (end - end%divisor)} {
						if model.Set(table.VarIndex(input), uint64(near<<dropped)); e.Uint(got) != e.Uint(want) {
							t.Fatalf("%#x / %d is not %d, with k = %d", e.Uint(x), divisor, e.Uint(got), k)
						}
					}
				}
			}
		}
	})
	if used == 0 {
		t.Error("no reciprocal was accepted")
	}
}

func TestTheTestForMultiples(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		divisor := rapid.Uint32Range(3, 1<<31-1).Filter(func(d uint32) bool { return d&(d-1) != 0 }).Draw(t, "divisor")
		table, some := term.NewTable(), rapid.Uint32().Draw(t, "dividend")
		for _, end := range []uint32{some, 0, 1<<31 - 1, 1<<32 - 1} {
			multiple := end - end%divisor
			for _, x := range []uint32{end, multiple, multiple + divisor, -multiple, -multiple - divisor} {
				for signed, want := range map[bool]bool{false: x%divisor == 0, true: int32(x)%int32(divisor) == 0} {
					if isMultiple(table, table.Const(32, uint64(x)), divisor, signed) != term.Bool(want) {
						t.Fatalf("%#x is judged wrongly, with signed = %v", x, signed)
					}
				}
			}
		}
	})
}

func TestEachSampleIsACombinationOfTheDirections(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.OneOf(rapid.Uint32(), rapid.SampledFrom([]uint32{0, 1 << 30, 1 << 31}))
		samples := rapid.SliceOfN(rapid.SliceOfN(word, 5, 5), 1, 6).Draw(t, "samples")
		found := directions(samples)
		for _, sample := range samples {
			for _, d := range found {
				d.eliminate(sample)
			}
			if slices.Max(sample) != 0 || len(found) > len(samples) {
				t.Fatalf("%v leave %v", found, sample)
			}
		}
	})
	if got := directions([][]uint32{{1 << 31, 1 << 31}}); len(got) != 1 || !slices.Equal(got[0].vector, []uint32{1, 1}) {
		t.Errorf("two words whose top bits move together move by %v", got)
	}
	if got := directions([][]uint32{{12, 3, 1<<32 - 3}, {4000, 1000, 1<<32 - 1000}}); len(got) != 1 || !slices.Equal(got[0].vector, []uint32{4, 1, 1<<32 - 1}) {
		t.Errorf("a pointer, an index and a countdown move by %v", got)
	}
}

func TestEachExpansionDoesWhatItsInstructionDoes(t *testing.T) {
	pair := assemble(t, `(module (memory 1) (func (export "f") (param i64 i64 i32 i32 i32) (result i64 i64 i64 i64 i64 i64 i64)
		(i64.div_s (local.get 0) (local.get 1)) (i64.rem_s (local.get 0) (local.get 1))
		(i64.div_u (local.get 0) (local.get 1)) (i64.rem_u (local.get 0) (local.get 1))
		(memory.copy (local.get 2) (local.get 3) (local.get 4)) (i64.load (i32.const 0)) (i64.load (i32.const 8))
		(memory.fill (local.get 2) (local.get 3) (local.get 4)) (i64.load (i32.const 4))))`, preamble+"fn f; bx lr\n", Options{})
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		p, model := must(pair.newProver(ctx, pair.asked[0], func(*wasm.Function) bool { return false })), &term.Model{Seed: 1}
		defer p.session.Close()
		for i, of := range p.function.Params {
			x := uint64(rapid.Int64().Draw(t, "argument"))
			if of == wasm.I32 {
				x %= 9
			}
			model.Set(p.t.VarIndex(p.variable(i, of.Bits())), x)
		}
		p.startReplay(model)
		var outcomes []Outcome
		for _, p.spellsOut = range []bool{false, true} {
			outcomes = append(outcomes, p.outcome(p.lowerSource(false).execute(state{head: theStart, path: term.True}, 0)))
		}
		if outcomes[0].Returns == outcomes[0].Traps || outcomes[0].Trap != outcomes[1].Trap || !slices.Equal(outcomes[0].Results, outcomes[1].Results) {
			t.Fatal(outcomes)
		}
	})
}
