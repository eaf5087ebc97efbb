package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cupel/internal/report"
)

// threadState is all that a random program's threads have. What each has read is a number in base 4.
type threadState struct {
	shared, seen, next [3]int
	input              int
	locked             bool
}

// threadStep is one indivisible statement, and what it does. It reports whether it can run.
type threadStep struct {
	text string
	run  func(s *threadState, thread int) bool
}

// flavour is how a program spells its accesses. Relaxed ones to a single variable can only interleave.
type flavour struct {
	declaration, load, store, order string
	variables                       int
}

var flavours = []flavour{
	{"int", "V", "V = ($1)", "", 2},
	{"atomic_int", "V", "V = ($1)", "memory_order_seq_cst", 2},
	{"atomic_int", "atomic_load_explicit(&V, memory_order_relaxed)", "atomic_store_explicit(&V, $1, memory_order_relaxed)", "memory_order_relaxed", 1},
}

var storeText = regexp.MustCompile(`STORE ([^;]*)`)

func randomSteps(r *rand.Rand, f flavour) (steps []threadStep) {
	k, fixed := 1+r.IntN(2), r.IntN(f.variables)
	name, index := fmt.Sprintf("v[%d]", fixed), func(*threadState) int { return fixed }
	if r.IntN(5) == 0 && f.variables > 1 {
		name, index = "v[input]", func(s *threadState) int { return s.input }
	}
	add := func(text string, run func(s *threadState, v, seen *int) bool) {
		text = strings.ReplaceAll(storeText.ReplaceAllString(text, f.store), "LOAD", f.load)
		text = strings.NewReplacer("VERIFIER", "VERIFIER", "V", name, "K", strconv.Itoa(k)).Replace(text)
		steps = append(steps, threadStep{text, func(s *threadState, thread int) bool { return run(s, &s.shared[index(s)], &s.seen[thread]) }})
	}
	read := func(_ *threadState, v, seen *int) bool { *seen = *seen*4 + *v; return true }
	switch choice := r.IntN(13); {
	case choice < 3:
		add("STORE K;", func(_ *threadState, v, _ *int) bool { *v = k; return true })
	case choice == 3:
		add("if (seen % 4 == input) STORE 3;", func(s *threadState, v, seen *int) bool {
			*v = map[bool]int{true: 3, false: *v}[*seen%4 == s.input]
			return true
		})
	case choice == 4:
		add("while (LOAD == K - 1) {}", func(_ *threadState, v, _ *int) bool { return *v != k-1 })
	case choice == 5:
		add("cupel_assume(LOAD != K - 1);", func(_ *threadState, v, _ *int) bool { return *v != k-1 })
	case choice == 6 && f.variables > 1:
		add("__VERIFIER_atomic_begin(); seen = seen * 4 + LOAD; cupel_assume(LOAD != K); STORE K; __VERIFIER_atomic_end();", func(s *threadState, v, seen *int) bool {
			read(s, v, seen)
			differs := *v != k
			*v = k
			return differs
		})
	case choice == 7 && f.order != "":
		add("for (int old = LOAD; !atomic_compare_exchange_weak_explicit(&V, &old, (old + K) % 4, "+f.order+", "+f.order+");) {}", func(_ *threadState, v, _ *int) bool {
			*v = (*v + k) % 4
			return true
		})
	case choice == 8 || choice == 9:
		add("pthread_mutex_lock(&lock);", func(s *threadState, _, _ *int) bool { s.locked = !s.locked; return s.locked })
		add("seen = seen * 4 + LOAD;", read)
		add("STORE (seen + 1) % 4;", func(_ *threadState, v, seen *int) bool { *v = (*seen + 1) % 4; return true })
		add("pthread_mutex_unlock(&lock);", func(s *threadState, _, _ *int) bool { s.locked = false; return true })
	default:
		add("seen = seen * 4 + LOAD;", read)
	}
	return steps
}

// interleave finds the outcomes of every schedule, with no reduction.
func interleave(threads [][]threadStep, s threadState, met map[threadState]bool, outcomes map[int]bool) {
	if met[s] {
		return
	}
	met[s] = true
	finished := true
	for id, steps := range threads {
		if after := s; s.next[id] < len(steps) {
			finished = false
			if after.next[id]++; steps[s.next[id]].run(&after, id) {
				interleave(threads, after, met, outcomes)
			}
		}
	}
	if finished {
		outcomes[s.input|s.shared[0]<<1|s.shared[1]<<3|s.seen[0]<<5|s.seen[1]<<11|s.seen[2]<<17] = true
	}
}

// randomThreads returns a test that covers each of its outcomes and asserts that it has no other.
func randomThreads(r *rand.Rand, n int) (source string, outcomeCount int) {
	f := flavours[r.IntN(len(flavours))]
	threads, outcomes := make([][]threadStep, 2+r.IntN(2)), map[int]bool{}
	source = fmt.Sprintf("#undef v\n#define v v%d\nstatic %s v[2];\n", n, f.declaration)
	body := ""
	for id := range threads {
		source += fmt.Sprintf("static void *run%d_%d(void *out) {\n  int seen = 0;\n", n, id)
		for range 6 / len(threads) {
			threads[id] = append(threads[id], randomSteps(r, f)...)
		}
		for _, step := range threads[id] {
			source += "  " + step.text + "\n"
		}
		source += "  *(int *)out = seen;\n  return NULL;\n}\n"
		body += fmt.Sprintf("  pthread_create(&t[%d], NULL, run%d_%[1]d, &seen[%[1]d]);\n", id, n)
	}
	for input := range 2 {
		interleave(threads, threadState{input: input}, map[threadState]bool{}, outcomes)
	}
	body += fmt.Sprintf("  for (int i = 0; i < %d; i++)\n    pthread_join(t[i], NULL);\n", len(threads))
	body += "  int outcome = input | v[0] << 1 | v[1] << 3 | seen[0] << 5 | seen[1] << 11 | seen[2] << 17, known = 0;\n"
	for _, outcome := range slices.Sorted(maps.Keys(outcomes)) {
		body += fmt.Sprintf("  cupel_cover(outcome == %d);\n  known |= outcome == %[1]d;\n", outcome)
	}
	const test = "void test%d(void) {\n  pthread_t t[3];\n  int seen[3] = {0};\n  input = nondet_bool();\n%s  cupel_assert(known);\n}\n"
	return source + fmt.Sprintf(test, n, body), len(outcomes)
}

// TestThreadsAgainstEveryInterleaving compares the reduced search with a plain enumeration, on programs
// that have inputs, symbolic addresses, races, locks, sections, assumptions and spin loops.
func TestThreadsAgainstEveryInterleaving(t *testing.T) {
	seed, _ := strconv.ParseUint(os.Getenv("CUPEL_SEED"), 10, 64)
	count, _ := strconv.Atoi(cmp.Or(os.Getenv("CUPEL_PROGRAMS"), "40"))
	r, dir := rand.New(rand.NewPCG(seed, 2)), t.TempDir()
	source := "#include <cupel.h>\n#include <pthread.h>\n#include <stdatomic.h>\n_Bool nondet_bool(void);\n" +
		"void __VERIFIER_atomic_begin(void), __VERIFIER_atomic_end(void);\nstatic int input;\nstatic pthread_mutex_t lock;\n"
	args := []string{"verify", "--json", "--timeout=60", "--no-check=data-race,deadlock", "threads.c"}
	programs, outcomes := map[string]string{}, map[string]int{}
	for len(programs) < count {
		if text, n := randomThreads(r, len(programs)); n > 0 {
			name := fmt.Sprint("test", len(programs))
			source, args, programs[name], outcomes[name] = source+text, append(args, "--entry="+name), text, n
		}
	}
	if err := os.WriteFile(filepath.Join(dir, "threads.c"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	output, _ := cupel(t, dir, t.TempDir(), args...)
	var run report.Run
	if err := json.Unmarshal(output, &run); err != nil || len(run.Tests) != count {
		t.Fatalf("%v:\n%s", err, output)
	}
	for _, test := range run.Tests {
		missed := slices.ContainsFunc(test.Covers, func(c report.Cover) bool { return c.Status != "satisfied" })
		if test.Verdict != "verified" || missed || len(test.Covers) != outcomes[test.Name] {
			t.Errorf("%s\n%s", programs[test.Name], report.Style{}.Test(test))
		}
	}
}

func BenchmarkThreads(b *testing.B) {
	for _, name := range []string{"c/disjoint_threads.c", "c/locked_sum.c", "rust/scoped_halves.rs"} {
		b.Run(name, func(b *testing.B) {
			var run report.Run
			for b.Loop() {
				command := exec.CommandContext(b.Context(), "cupel", "verify", "--json", filepath.Join(checkout, "testdata/cases/threads", name))
				command.Env = append(os.Environ(), "CUPEL_CACHE=off")
				output, err := command.Output()
				if err := errors.Join(err, json.Unmarshal(output, &run)); err != nil {
					b.Fatalf("%v:\n%s", err, output)
				}
			}
			b.ReportMetric(float64(run.Tests[0].Stats.Schedules), "schedules")
		})
	}
}
