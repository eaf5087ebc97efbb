package equivalence

import (
	"fmt"
	"slices"

	"cupel/internal/front/thumb"
	"cupel/internal/front/wasm"
)

type bank uint8

const (
	coreBank bank = iota
	floatBank
	stackBank  // index is an offset from sp at the call
	resultBank // index is an offset into the block that receives the results
)

// location holds one word of an argument or a result.
type location struct {
	bank  bank
	index int
}

var stackPointer, linkRegister = location{coreBank, thumb.SP}, location{coreBank, thumb.LR}

func (l location) String() string {
	return [...]string{thumb.RegisterName(min(l.index, thumb.PC)), fmt.Sprint("s", l.index), fmt.Sprintf("[sp, #%d]", l.index), fmt.Sprintf("result+%d", l.index)}[l.bank]
}

// convention says where the words of a function's values go, the low word first.
type convention struct {
	params, results [][]location
	context         []location // of the instance, if it is passed
	stackBytes      int
	resultBytes     int // of the block that r0 points to, if the results go there
	resultAlign     int
}

// allocator follows the AAPCS.
type allocator struct {
	softFloat   bool
	core, stack int
	singles     uint32 // those that are taken
}

const argumentRegisters, argumentSingles = 4, 16

func alignUp(n, to int) int { return (n + to - 1) / to * to }

func span(b bank, first, words, step int) (places []location) {
	for i := range words {
		places = append(places, location{b, first + i*step})
	}
	return places
}

func (a *allocator) place(t wasm.Type) []location {
	words := int(t.Bits() / 32)
	if t.IsFloat() && !a.softFloat {
		for s, mask := 0, uint32(1)<<words-1; s < argumentSingles; s += words {
			if a.singles&(mask<<s) == 0 {
				a.singles |= mask << s
				return span(floatBank, s, words, 1)
			}
		}
		a.singles = 1<<argumentSingles - 1
	} else if a.core = alignUp(a.core, words) + words; a.core <= argumentRegisters {
		return span(coreBank, a.core-words, words, 1)
	}
	a.stack = alignUp(a.stack, 4*words) + 4*words
	return span(stackBank, a.stack-4*words, words, 4)
}

func (abi *ABI) convention(s wasm.Signature) convention { return abi.allocate(s, abi.Instance) }

func (abi *ABI) allocate(s wasm.Signature, passesInstance bool) (c convention) {
	params, results := allocator{softFloat: abi.SoftFloat}, allocator{softFloat: abi.SoftFloat}
	for _, t := range s.Results {
		c.results = append(c.results, results.place(t))
	}
	homogeneous := len(s.Results) <= 4 && results.core == 0 && len(slices.Compact(slices.Clone(s.Results))) == 1
	if results.stack > 0 || abi.ResultsAsStruct && len(s.Results) > 1 && !homogeneous {
		for i, t := range s.Results {
			size := int(t.Bits() / 8)
			c.resultAlign, c.resultBytes = max(c.resultAlign, size), alignUp(c.resultBytes, size)+size
			c.results[i] = span(resultBank, c.resultBytes-size, size/4, 4)
		}
		c.resultBytes, params.core = alignUp(c.resultBytes, c.resultAlign), 1
	}
	if passesInstance {
		c.context = params.place(wasm.I32)
	}
	for _, t := range s.Params {
		c.params = append(c.params, params.place(t))
	}
	c.stackBytes = params.stack
	return c
}

// saved lists the registers that a function must leave as it found them.
func (abi *ABI) saved() []location {
	places := slices.DeleteFunc(span(coreBank, firstSaved, lastSaved-firstSaved+1, 1), func(l location) bool {
		return slices.Contains(abi.Scratch, register(l.index))
	})
	return append(append(places, stackPointer), span(floatBank, argumentSingles, 32-argumentSingles, 1)...)
}

func everyRegister() []location {
	return append(span(coreBank, 0, thumb.PC, 1), span(floatBank, 0, 32, 1)...)
}
