package equivalence

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cupel/internal/front/thumb"
	"cupel/internal/front/wasm"
	"cupel/internal/fuzztest"
)

// lifted is how many of a file's functions are lowered.
const lifted = 3

// lift lowers one side of a claim, with its callees in line, and with its loops whole and cut.
func (pair *Pair) lift(t *testing.T, c claim, lower func(*prover, bool) *side) {
	p := must(pair.newProver(t.Context(), c, func(*wasm.Function) bool { return false }))
	defer p.session.Close()
	if len(lower(p, false).heads) > 0 {
		lower(p, true)
	}
}

func abiOf(instance bool) *ABI {
	return must(LoadABI(map[bool]string{false: "synth", true: "wasm2c"}[instance]))
}

func FuzzWasm(f *testing.F) {
	folder := f.TempDir()
	command(f, "", "", "wast2json ../../front/wasm/testdata/semantics.wast -o "+filepath.Join(folder, "script.json"))
	for _, data := range fuzztest.Files(f, filepath.Join(folder, "*.wasm")) {
		f.Add(data, false)
	}
	for _, text := range fuzztest.Files(f, "testdata/instance.wat", "testdata/cases/*.wat") {
		data := []byte(command(f, "", string(text), "wat2wasm - --debug-names --output=-"))
		f.Add(data, false)
		f.Add(data, true)
	}
	manyLocals := "(module (func $f (local" + strings.Repeat(" i64", 40_000) + ")) (func" + strings.Repeat(" call $f", 20) + "))"
	f.Add([]byte(command(f, "", manyLocals, "wat2wasm - --output=-")), false)
	f.Fuzz(func(t *testing.T, data []byte, instance bool) {
		fuzztest.Frugally(t, len(data), func() {
			module, err := wasm.Decode(data)
			if err != nil {
				return
			}
			pair := newPair(module, new(thumb.Image), abiOf(instance), Options{})
			for _, function := range module.Functions[max(0, len(module.Functions)-lifted):] {
				if function.Import == nil && function.Unknown == "" {
					pair.lift(t, claim{function, new(thumb.Symbol)}, (*prover).lowerSource)
				}
			}
		})
	})
}

func FuzzThumb(f *testing.F) {
	object := filepath.Join(f.TempDir(), "m.o")
	for _, text := range fuzztest.Files(f, "testdata/cases/*.s") {
		command(f, "", string(text), assembler+object)
		f.Add(must(os.ReadFile(object)), false)
	}
	f.Add(must(os.ReadFile(filepath.Join(translate(f, readText("testdata/loops.c"), "-Os"), "m.o"))), true)
	module := must(wasm.Decode([]byte(command(f, "", readText("testdata/cases/stack_push_globals.wat"), "wat2wasm - --output=-"))))
	f.Fuzz(func(t *testing.T, data []byte, instance bool) {
		fuzztest.Frugally(t, len(data), func() {
			image, err := thumb.Read(data)
			if err != nil {
				return
			}
			pair := newPair(module, image, abiOf(instance), Options{})
			for _, entry := range image.Functions[max(0, len(image.Functions)-lifted):] {
				if entry.IsThumb() {
					pair.lift(t, claim{module.Functions[0], entry}, (*prover).lowerMachine)
				}
			}
		})
	})
}
