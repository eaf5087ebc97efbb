package equivalence

import (
	"encoding/binary"
	"flag"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"cupel/internal/engine"
	"cupel/internal/front/thumb"
	"cupel/internal/front/thumb/emulator"
	"cupel/internal/front/wasm"
)

var mutants = flag.Int("mutants", 60, "how many mutants to try that the emulator shows to differ")

// Where things are in the emulator. The linker puts the code at codeAt.
const (
	codeAt, instanceAt, stackAt, memoryAt, returnAt = 0x1_0000, 0x2000_0000, 0x3000_0000, 0x4000_0000, 0x1000_0000
	imageBytes, stackBytes, busyBytes               = 0x8_0000, 0x1000, 0x200
)

// link makes an image in which each function that the object lacks is a udf.
func link(t *testing.T, folder string) *Pair {
	stubs := preamble
	for _, name := range strings.Fields(command(t, folder, "", "llvm-nm-22 --undefined-only --just-symbol-name m.o")) {
		stubs += "fn " + name + "; udf #0\n"
	}
	command(t, folder, stubs, assembler+"stubs.o")
	command(t, folder, "", fmt.Sprintf("ld.lld-22 m.o stubs.o -o m.elf --entry=0 --image-base=0 -Ttext=%#x", codeAt))
	return open(folder, "m.elf", "wasm2c", Options{})
}

// rig runs a linked image's functions in the emulator.
type rig struct {
	*Pair
	cpu  *emulator.CPU
	text *thumb.Section
}

func newRig(t *testing.T, pair *Pair) *rig {
	r := &rig{pair, emulator.New(t), pair.asked[0].entry.Section}
	r.cpu.Map(codeAt, imageBytes)
	r.cpu.Protect(codeAt, imageBytes)
	r.cpu.Map(instanceAt, 0x1000)
	r.cpu.Map(stackAt, stackBytes)
	r.cpu.Map(memoryAt, pair.module.Memories[0].Min<<wasm.PageBits)
	for _, s := range pair.image.Sections {
		if len(s.Data) > 0 {
			r.cpu.Write(s.Address, s.Data)
		}
	}
	return r
}

func (r *rig) get(l location) uint32 {
	if l.bank == floatBank {
		return r.cpu.Get(emulator.Single(l.index))
	}
	return r.cpu.Get(emulator.Core(l.index))
}

// start sets up an input, in which most words are small enough to be lengths or addresses.
func (r *rig) start(c claim, random *rand.Rand) {
	word := func() uint32 { return random.Uint32() >> [...]int{0, 24, 24, 26, 28, 30, 32}[random.IntN(7)] }
	var instance, busy []byte
	for offset := uint32(0); offset < r.record.size; offset += 4 {
		pages := r.module.Memories[0].Min
		x, fixed := map[cellKind]uint32{baseCell: memoryAt, pagesCell: pages, sizeCell: pages << wasm.PageBits, lengthCell: 1, pointerCell: instanceAt + 0x800,
			constantCell: r.record.cells[offset].value}[r.record.cells[offset].kind]
		instance = binary.LittleEndian.AppendUint32(instance, map[bool]uint32{true: x, false: word()}[fixed])
	}
	for range busyBytes / 4 {
		busy = binary.LittleEndian.AppendUint32(busy, word())
	}
	r.cpu.Reset()
	r.cpu.Write(instanceAt, instance)
	r.cpu.Write(memoryAt, append(busy, make([]byte, r.module.Memories[0].Min<<wasm.PageBits-busyBytes)...))
	r.cpu.Write(stackAt, slices.Repeat(busy, stackBytes/busyBytes))
	for i := range 32 {
		r.cpu.Set(emulator.Core(i%thumb.SP), word())
		r.cpu.Set(emulator.Single(i), math.Float32bits(float32(random.NormFloat64()*100)))
	}
	r.cpu.Set(emulator.Core(r.abi.convention(c.function.Signature).context[0].index), instanceAt)
	r.cpu.Set(emulator.Core(thumb.SP), stackAt+stackBytes-64)
	r.cpu.Set(emulator.Core(thumb.LR), returnAt|1)
}

// behaviour describes all that the claim speaks of, or is empty if the emulator cannot tell.
func (r *rig) behaviour(c claim, seed uint64) string {
	r.start(c, rand.New(rand.NewPCG(seed, 0)))
	var log []any
	note := func(places ...[]location) {
		for _, l := range slices.Concat(places...) {
			if x := r.get(l); l.bank != floatBank || !math.IsNaN(float64(math.Float32frombits(x))) {
				log = append(log, x)
			}
		}
		log = append(log, crc32.ChecksumIEEE(r.cpu.Read(memoryAt, r.module.Memories[0].Min<<wasm.PageBits)), r.cpu.Read(instanceAt, r.record.size))
	}
	for pc, calls := c.entry.Address, ""; len(calls) < 1000; pc = r.cpu.Get(emulator.Core(thumb.LR)) {
		at, stop := r.cpu.Run(pc, 20_000)
		i := slices.IndexFunc(r.image.Functions, func(s *thumb.Symbol) bool { return s.Address == at && s.Size == 0 })
		switch {
		case stop == emulator.Lost && at == returnAt:
			note(slices.Concat(r.abi.convention(c.function.Signature).results...), r.abi.saved())
			return fmt.Sprint(calls, "returns", log)
		case stop == emulator.Lost || stop == emulator.Fault:
			return "crashes"
		case stop == emulator.Tired || i < 0:
			return ""
		}
		callee := r.image.Functions[i]
		f := r.imports[callee.Name]
		if callee.Name == r.abi.TrapSymbol {
			return calls + "traps"
		} else if f == nil {
			return ""
		}
		note(r.abi.convention(f.Signature).params...)
		calls, log = fmt.Sprint(calls, callee.Name, log), nil
		r.cpu.Set(emulator.Core(0), uint32(seed*37))
	}
	return ""
}

// flip changes one bit of the code, in the image and in the emulator.
func (r *rig) flip(address uint32, bit int) {
	at := address - codeAt
	r.text.Data[at] ^= 1 << bit
	r.cpu.Patch(address&^1, r.text.Data[at&^1:][:2])
}

func TestNoMutantThatDiffersIsVerified(t *testing.T) {
	const inputs = 12
	random, tally := rand.New(rand.NewPCG(5, 6)), map[string]int{}
	for _, level := range levels {
		r := newRig(t, link(t, translate(t, readText("testdata/straight.c")+strings.ReplaceAll(readText("testdata/loops.c"), "node", "item"), level)))
		claims := r.asked
		for differing := 0; differing < *mutants/len(levels); tally["made"]++ {
			c := claims[random.IntN(len(claims))]
			code := c.entry
			if body := r.bodies[c.function]; body != nil && random.Uint32N(body.Size+code.Size) < body.Size {
				code = body
			}
			address, bit, differs := code.Address+random.Uint32N(code.Size), random.IntN(8), false
			for seed := uint64(0); seed < inputs && !differs; seed++ {
				want := r.behaviour(c, seed)
				r.flip(address, bit)
				got := r.behaviour(c, seed)
				r.flip(address, bit)
				if differs = want != "" && got != "" && got != want; want == "crashes" {
					t.Fatalf("%v%s crashes", c.function, level)
				}
			}
			if !differs {
				continue
			}
			differing++
			r.flip(address, bit)
			r.asked = []claim{c}
			v := r.Validate(t.Context(), within(10*time.Second))[0]
			r.flip(address, bit)
			if tally[v.Verdict.String()]++; v.Verdict == engine.Verified || strings.Contains(v.account(), "internal") {
				t.Errorf("%s%s with bit %d flipped at %#x is %s", v.Name, level, bit, address, v.account())
			} else if v.Verdict == engine.Inconclusive {
				t.Log(v.Name, level, v.account())
			}
		}
	}
	if t.Log(tally); tally["failed"] == 0 {
		t.Error("no mutant failed")
	}
}
