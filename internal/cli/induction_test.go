package cli

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"cupel/internal/report"
)

// loopPrelude is what the random loops share. Natively, a choice is random and a probe records a value.
const loopPrelude = `#include <stdlib.h>
#include <string.h>
typedef unsigned char u8;
struct pair { u8 tag; u8 *to; unsigned low : 3, high : 4; };
static u8 g, h;
static void bump(u8 *p, u8 by) { *p = (*p + by) & 15; }
static void up(u8 *p) { if (*p < 11) ++*p; }
static void twice(u8 *p) { *p = *p * 2 & 15; }
static u8 counted(void) { h = (h + 1) % 7; return h; }
static void through(u8 **p, u8 v) { **p = v & 15; }
#ifdef NATIVE
#include <stdio.h>
static int round, rounds, first[16];
static int choice(void) { return rand() >> 8 & 1; }
static int more(void) { return round++ < rounds; }
#define PROBE(v) if (!first[(v) & 15] || round < first[(v) & 15]) first[(v) & 15] = round
#else
_Bool nondet_bool(void);
#define choice nondet_bool
#define more nondet_bool
#define PROBE(v) if (((v) & 15) == target) { if (fault == 0) abort(); if (fault == 1) { free(spare); } else { u8 unset; memcpy(&late, &unset, 1); } }
#endif
`

const loopLocals = `  u8 a = %d, b = %d, c = 0, late = 0, rare = 0, v[4] = {1, 2, 3, 4}, big[40] = {0}, *p = &a, *q = v, *heap = malloc(2), *spare = malloc(1);
  struct pair s = {0, &b, 1, 2}, t = {3, &c, 0, 0};
  void (*f)(u8 *) = up;
  union { unsigned word; u8 bytes[4]; } u = {0};
  if (!heap || !spare) { free(heap); free(spare); return; }
  g = h = heap[0] = heap[1] = 0;
`

const loopDriver = `#ifdef NATIVE
int main(void) {
  for (unsigned i = 0; i < sizeof loops / sizeof *loops; i++) {
    memset(first, 0, sizeof first);
    for (int run = 0; run < 600; run++) { round = 0; rounds = run % 60; loops[i](0, 0); }
    for (int v = 0; v < 16; v++) printf("%d ", first[v]);
    puts("");
  }
}
#endif
`

// loopWriter writes loops that change memory in every way that it knows, and have no fault.
type loopWriter struct{ *rand.Rand }

func (w loopWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w loopWriter) place() string {
	return w.pick("a", "a", "b", "b", "c", "g", "*p", "*q", "v[1]", "v[a & 3]", "big[b]", "big[3]", "heap[0]", "heap[c & 1]", "s.tag", "*s.to", "u.bytes[1]")
}

func (w loopWriter) value() string {
	n := strconv.Itoa(1 + w.IntN(5))
	return w.pick(w.place(), w.place(), n, w.place()+" + "+n, w.place()+" + "+w.place(), w.place()+" ^ "+n, "s.low", "u.word >> 8", "h")
}

func (w loopWriter) statement(depth int) string {
	switch kind := w.IntN(10); {
	case kind < 2 && depth > 0:
		test := w.pick("choice()", "choice()", w.place()+" < "+strconv.Itoa(w.IntN(12)), w.place()+" == "+strconv.Itoa(w.IntN(8)), "p == &a")
		return fmt.Sprintf("if (%s) { %s } else { %s }", test, w.statement(depth-1), w.statement(depth-1))
	case kind == 2 && depth > 0:
		return fmt.Sprintf(w.pick("for (int i = 0; i < 3; i++) { %s }", "for (u8 n = b & 3; n > 0; n--) { %s }", "if (choice()) { %s continue; }"), w.statement(0))
	case kind < 6:
		return fmt.Sprintf("{ u8 x = (%s) & 15; %s = x; }", w.value(), w.place())
	default:
		place := w.place()
		return w.pick("bump(&"+place+", 1);", "up(&"+place+");", "f(&"+place+");", "f = f == up ? twice : up;", "p = &"+w.pick("a", "b", "g", "v[2]", "s.tag")+";",
			"q = q == v + 3 ? v : q + 1;", "through(&p, "+w.value()+");", "c = counted();", "s.low++;", "u.word = (u.word + 256) & 0xfff;",
			"{ struct pair k = s; s = t; t = k; }", "memset(big, c, a);", "memmove(v, v + 1, 3);", "memcpy(big + 2, v, 1 + (b & 3));",
			"{ u8 *n = malloc(1); if (n) { *n = "+place+"; up(n); a = *n; free(n); } }",
			"{ u8 *n = malloc(2); if (n) { n[0] = heap[1]; n[1] = (heap[0] + 1) & 15; free(heap); heap = n; } }")
	}
}

// focuses pairs a statement with an expression that only it is likely to change.
var focuses = [][2]string{
	{"q = q == v + 3 ? v : q + 1;", "q - v"},
	{"p = p == &g ? &h : &g;", "(p == &h) + 2 * (p == &g)"},
	{"f = f == up ? twice : up;", "f == twice"},
	{"big[20 + rare % 19]++;", "big[29]"},
	{"memset(big + 16, 9, rare % 24);", "big[30]"},
	{"t.high++;", "t.high"},
	{"through(&s.to, rare);", "*s.to"},
	{"counted();", "h"},
	{"u.word += 0x8000;", "u.bytes[2]"},
	{"{ u8 *n = malloc(1); if (n) { *n = heap[1]; up(n); heap[1] = *n; free(n); } }", "heap[1]"},
	{"for (u8 *r = v; r < v + (rare & 3); r++) up(r);", "v[2]"},
	{"bump(p, 2);", "a"},
}

func (w loopWriter) loop(number int) string {
	var body strings.Builder
	for range 1 + w.IntN(4) {
		body.WriteString("    " + w.statement(2) + "\n")
	}
	// Every way of changing memory has its turn as the one that the fault depends on.
	focus := focuses[number%len(focuses)]
	watched := focus[1]
	if w.IntN(4) == 0 {
		watched += " + " + w.place()
	}
	body.WriteString("    if (choice() && ++rare % 3 == 0) { " + focus[0] + " }\n")
	inside, after := "PROBE("+watched+");", ""
	if w.IntN(2) == 0 {
		inside, after = after, inside
	}
	return fmt.Sprintf("static void loop%d(int target, int fault) {\n"+loopLocals+"  while (more()) {\n    %s\n%s  }\n  %s\n  if (late) a = 0;\n  free(heap); free(spare);\n}\n",
		number, w.IntN(4), w.IntN(4), inside, &body, after)
}

// TestInductionAgainstExecution plants a fault in each random loop, at the value of a variable that native
// runs were the longest to come to, and at one that they never did. Induction must not prove the first
// kind absent. What it proves of the second, unrolling must not refute.
func TestInductionAgainstExecution(t *testing.T) {
	const count = 24
	seed, _ := strconv.ParseUint(os.Getenv("CUPEL_SEED"), 10, 64)
	w, dir, cacheHome := loopWriter{rand.New(rand.NewPCG(seed, 1))}, t.TempDir(), t.TempDir()
	source, table, loops := loopPrelude, "", make([]string, count)
	for i := range loops {
		loops[i] = w.loop(i)
		source, table = source+loops[i], table+fmt.Sprintf("loop%d, ", i)
	}
	source += "#ifdef NATIVE\nstatic void (*loops[])(int, int) = {" + table + "};\n#endif\n" + loopDriver
	var entries []string
	for i, line := range runNatively(t, dir, source) {
		latest, never, rounds := 0, -1, make([]int, 16)
		for v, field := range strings.Fields(line) {
			if rounds[v], _ = strconv.Atoi(field); rounds[v] > rounds[latest] {
				latest = v
			} else if rounds[v] == 0 && (never < 0 || w.IntN(3) == 0) {
				never = v
			}
		}
		for name, target := range map[string]int{"reached": latest, "absent": never} {
			if target >= 0 && (name == "absent" || rounds[target] > 0) {
				source += fmt.Sprintf("void %s_%d(void) { loop%[2]d(%d, %d); }\n", name, i, target, i%3)
				entries = append(entries, fmt.Sprintf("--entry=%s_%d", name, i))
			}
		}
	}
	verdicts := func(strategy string, args ...string) []report.Test {
		t.Setenv("CUPEL_STRATEGY", strategy)
		writeSource(t, dir, source)
		output, status := cupel(t, dir, cacheHome, append([]string{"verify", "--json", "--timeout=3", "loops.c"}, args...)...)
		var run report.Run
		if err := json.Unmarshal(output, &run); err != nil {
			t.Fatalf("exit status %d:\n%s", status, output)
		}
		return run.Tests
	}
	proved := []string{"--unwind=5"}
	for _, test := range verdicts("induction", entries...) {
		kind, number, _ := strings.Cut(test.Name, "_")
		i, _ := strconv.Atoi(number)
		if test.Verdict == "failed" || test.Verdict == "verified" && kind == "reached" || len(test.Gaps) > 0 && test.Gaps[0].Cause == "internal" {
			t.Errorf("%s%s", report.Style{}.Test(test), loops[i])
		} else if test.Verdict == "verified" {
			proved = append(proved, "--entry="+test.Name)
		}
	}
	if t.Logf("%d of %d tests are proved", len(proved)-1, len(entries)); len(proved) <= count/8 {
		t.Fatal("too few for the comparison to mean much")
	}
	for _, test := range verdicts("merging", proved...) {
		if test.Verdict == "failed" {
			t.Errorf("induction proved this:\n%s%s", report.Style{}.Test(test), source)
		}
	}
}

func writeSource(t *testing.T, dir, source string) {
	if err := os.WriteFile(filepath.Join(dir, "loops.c"), []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
}

func runNatively(t *testing.T, dir, source string) []string {
	writeSource(t, dir, source)
	command := exec.Command("sh", "-c", "cc -w -DNATIVE -fno-builtin loops.c -o loops && ./loops")
	command.Dir = dir
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v:\n%s", err, output)
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}
