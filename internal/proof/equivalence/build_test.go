package equivalence

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cupel/internal/front/thumb"
	"cupel/internal/front/wasm"
)

func command(t testing.TB, folder, input, line string) string {
	words := strings.Fields(line)
	c := exec.Command(words[0], words[1:]...)
	c.Dir, c.Stdin = folder, strings.NewReader(input)
	output, err := c.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", line, err, output)
	}
	return string(output)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func readText(path string) string { return string(must(os.ReadFile(path))) }

const (
	assembler = "llvm-mc-22 -triple=thumbv7em-none-eabihf -mcpu=cortex-m7 -filetype=obj -o "
	preamble  = ".syntax unified\n.thumb\n.p2align 2\n.macro fn name\n.globl \\name\n.type \\name, %function\n\\name:\n.endm\n"
)

// open reads m.wasm and some code from a folder.
func open(folder, code, abi string, options Options) *Pair {
	module := must(wasm.Decode(must(os.ReadFile(filepath.Join(folder, "m.wasm")))))
	image := must(thumb.Read(must(os.ReadFile(filepath.Join(folder, code)))))
	return must(NewPair(module, image, must(LoadABI(abi)), options))
}

func assemble(t testing.TB, text, code string, options Options) *Pair {
	folder := t.TempDir()
	command(t, folder, text, "wat2wasm - -o m.wasm")
	command(t, folder, code, assembler+"m.o")
	return open(folder, "m.o", "synth", options)
}

// translate compiles C to m.wasm, and that by way of wasm2c to m.o. It returns their folder.
func translate(t testing.TB, source, level string) string {
	folder := t.TempDir()
	command(t, folder, source, "clang-22 --target=wasm32 -mcpu=mvp -msign-ext -mnontrapping-fptoint -Os -ffreestanding -fvisibility=default "+
		"-nostdlib -Wl,--no-entry,--export-dynamic,--allow-undefined,--export-table -x c - -o m.wasm")
	compileModule(t, folder, level)
	return folder
}

func compileModule(t testing.TB, folder, level string) {
	command(t, folder, "", "wasm2c m.wasm -o m.c")
	command(t, folder, "", "clang-22 --target=thumbv7em-none-eabihf -mcpu=cortex-m4 -isystem /usr/include/newlib -idirafter /usr/include "+
		"-DWASM_RT_USE_STACK_DEPTH_COUNT=0 -w -c m.c "+level)
}

// within keeps a test from hanging. No test relies on it running out.
func within(limit time.Duration) Limit {
	return func(ctx context.Context, proof func(context.Context) Verdict) Verdict {
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		return proof(ctx)
	}
}

func (v Verdict) account() string {
	text := v.Verdict.String()
	if c := v.Counterexample; c != nil {
		text += " " + string(c.Kind) + ": " + c.Detail
	}
	for _, gap := range v.Gaps {
		text += " " + string(gap.Cause) + ": " + gap.Detail
	}
	return strings.TrimSpace(text + " " + v.Method)
}
