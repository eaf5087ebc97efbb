package equivalence

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"cupel/internal/engine"
)

const patience = 2 * time.Minute

func TestCases(t *testing.T) {
	cases := must(filepath.Glob("testdata/cases/*.wat"))
	if len(cases) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range cases {
		text, got := readText(path), engine.Verified
		for _, v := range assemble(t, text, readText(strings.TrimSuffix(path, "wat")+"s"), Options{}).Validate(t.Context(), within(patience)) {
			if got = max(got, v.Verdict); v.Verdict == engine.Inconclusive {
				t.Errorf("%s: %s is %s", path, v.Name, v.account())
			}
		}
		if want := regexp.MustCompile(`expect: (\w+)`).FindStringSubmatch(text)[1]; got.String() != want {
			t.Errorf("%s: got %v, want %s", path, got, want)
		}
	}
}

func TestEachPartOfTheClaim(t *testing.T) {
	for _, text := range strings.Split(readText("testdata/claims.txt"), "\n== ")[1:] {
		title, text, _ := strings.Cut(text, "\n")
		t.Run(title, func(t *testing.T) {
			parts := strings.Split(text, "\n--\n")
			pair := assemble(t, "(module "+parts[0]+")", preamble+parts[1]+"\n", Options{AssumeInBounds: strings.HasSuffix(title, "!")})
			verdicts := pair.Validate(t.Context(), within(patience))
			for i, want := range strings.Split(strings.TrimSpace(parts[2]), "\n") {
				if got := verdicts[i].Name + ": " + verdicts[i].account(); !strings.HasPrefix(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}
		})
	}
}

func TestAFunctionOfTheModuleIsNoHelper(t *testing.T) {
	folder := t.TempDir()
	command(t, folder, `(module (func (export "fabsf") (param f32) (result f32) (f32.abs (local.get 0)))
		(func (export "f") (param f32) (result f32) (call 0 (local.get 0))))`, "wat2wasm - -o m.wasm")
	command(t, folder, preamble+"fn fabsf; bx lr\nfn f; b.w fabsf\n", assembler+"m.o")
	command(t, folder, "", "ld.lld-22 m.o -o m.elf --entry=0")
	if v := open(folder, "m.elf", "synth", Options{Only: []string{"f"}}).Validate(t.Context(), within(patience))[0]; v.Verdict != engine.Failed {
		t.Errorf("f is %s", v.account())
	}
}

var levels = []string{"-O0", "-Os", "-O2"}

func TestTheOutputOfWasm2cAndClang(t *testing.T) {
	for _, level := range levels {
		for _, name := range []string{"straight.c", "loops.c", "instance.wat"} {
			t.Run(name+level, func(t *testing.T) {
				source, folder := readText("testdata/"+name), t.TempDir()
				if filepath.Ext(name) == ".c" {
					folder = translate(t, source, level)
				} else {
					command(t, folder, source, "wat2wasm - -o m.wasm")
					compileModule(t, folder, level)
				}
				verdicts := open(folder, "m.o", "wasm2c", Options{}).Validate(t.Context(), within(patience))
				for _, v := range verdicts {
					if v.Verdict != engine.Verified {
						t.Errorf("%s is %s", v.Name, v.account())
					}
				}
				t.Log(len(verdicts), "functions")
			})
		}
	}
}

// BenchmarkLoopFree validates each function of straight.c, and reports the median time for one.
func BenchmarkLoopFree(b *testing.B) {
	for _, level := range levels {
		b.Run(level, func(b *testing.B) {
			pair := open(translate(b, readText("testdata/straight.c"), level), "m.o", "wasm2c", Options{})
			var times []time.Duration
			for b.Loop() {
				for _, v := range pair.Validate(b.Context(), within(patience)) {
					times = append(times, v.Elapsed)
				}
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms/function")
		})
	}
}
