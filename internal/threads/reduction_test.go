package threads

import (
	"testing"

	"pgregory.net/rapid"

	"cupel/internal/ir"
)

func requireSameOutcomes(t *rapid.T, got, want map[outcome]int) {
	for o := range want {
		if got[o] == 0 {
			t.Fatalf("the outcome %v is missed", o)
		}
	}
	for o := range got {
		if want[o] == 0 {
			t.Fatalf("the outcome %v is invented", o)
		}
	}
}

func TestReductionKeepsEveryOutcome(t *testing.T) {
	codes := []opcode{load, load, load, write, write, write, exchange, compareExchange, fence, skipIfZero, lock, tryLock, unlock, unlock}
	for name, weak := range map[string]bool{"interleaved": false, "weak": true} {
		t.Run(name, func(t *testing.T) {
			rapid.Check(t, func(t *rapid.T) {
				p := programs(codes, 7).Draw(t, "program")
				requireSameOutcomes(t, explore(p, weak, true), explore(p, weak, false))
			})
		})
	}
}

func TestWeakExecutionsAreThoseOfRC11(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := programs([]opcode{load, load, load, write, write, write, exchange, fence}, 7).Draw(t, "program")
		got, want := explore(p, true, true), allowed(p)
		requireSameOutcomes(t, got, want)
		for o := range want {
			if got[o] != want[o] {
				t.Fatalf("the outcome %v has %d executions, but %d were explored", o, want[o], got[o])
			}
		}
	})
}

func TestIndependentThreadsTakeOneSchedule(t *testing.T) {
	var p program
	for place := range places {
		p = append(p, []op{{write, place, ir.Relaxed, 1}, {exchange, place, ir.Relaxed, 2}, {load, place, ir.Relaxed, 0}})
	}
	for _, weak := range []bool{false, true} {
		if got := explore(p, weak, true); len(got) != 1 || got[outcome{reads: [4]uint64{0x12, 0x12, 0x12}, memory: [4]uint64{2, 2, 2}}] != 1 {
			t.Errorf("got %v", got)
		}
	}
}
