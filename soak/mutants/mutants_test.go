package mutants

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"text/tabwriter"

	"golang.org/x/sync/errgroup"

	"cupel/internal/cli"
	"cupel/internal/engine"
	"cupel/internal/report"
)

var (
	count    = flag.Int("mutants", 10, "how many mutants to judge, shared among the commands")
	first    = flag.Int("first", 0, "the seed of each command's first mutant")
	patience = flag.String("patience", "1", "seconds for each run of Cupel")
	inputs   = flag.Int("inputs", 160, "how many inputs a native search tries")
	keep     = flag.String("keep", "", "a folder for the mutants that Cupel gets wrong")
)

// sampled is how many seeds there are to each one whose failure is checked natively.
const sampled = 8

func TestMain(m *testing.M) {
	if os.Getenv("SOAK_IS_CUPEL") != "" {
		os.Exit(cli.Main())
	}
	os.Exit(m.Run())
}

// column is something that the tally counts.
type column string

// Each mutant that counts is one of the first five. Of those verified, some have no native run
// that ends. The last three are about the sample of those that failed.
const (
	failed       column = "failed"
	verified     column = "verified"
	inconclusive column = "inconclusive"
	wrong        column = "wrong"
	crashed      column = "crashed"
	unjudged     column = "verified, unjudged"
	checked      column = "failures checked"
	replayed     column = "shown by replay"
	refuted      column = "found by search"
)

var columns = []column{failed, verified, inconclusive, wrong, crashed, unjudged, checked, replayed, refuted}

// trial is the judging of one mutant.
type trial struct {
	*machine
	mutant
	command command
	seed    int
	folder  string
	test    *testing.T
}

var (
	compilerError = regexp.MustCompile(`(?m)(^|: )error(\[E\d+\])?: `)
	// These have a native symptom whenever they happen.
	plainFaults = []string{"assertion", "abort", "panic", "division", "shift", "null", "double-free", "exception"}
)

// judge returns what the mutant counts as, which is nothing if it does not compile, and an account
// if Cupel is at fault.
func (t trial) judge() (counts []column, account string) {
	if t.whyUnusable(t.folder, t.original) != "" {
		return nil, ""
	}
	// Why3 is slow and never says "failed", so it is asked only about what is known to be wrong.
	if t.command.name == "why3" {
		if f, _ := t.searchFor(t.folder, t.mutant, *inputs); f.fault == "" {
			return nil, ""
		}
	}
	output, status := t.cupel()
	var result report.Run
	if err := json.NewDecoder(strings.NewReader(output[max(0, strings.Index(output, "{\n")):])).Decode(&result); err != nil {
		if status == 2 && compilerError.MatchString(output) && !strings.Contains(output, "goroutine ") {
			return nil, ""
		}
		return []column{crashed}, output
	}
	var failures []report.Failure
	for _, test := range result.Tests {
		failures = append(failures, test.Failures...)
		for _, gap := range test.Gaps {
			if cause := engine.Cause(gap.Cause); cause == engine.InternalError || cause == engine.SolverFailed {
				return []column{crashed}, report.Style{}.Test(test)
			}
		}
	}
	switch {
	case result.Verdict == "verified":
		return t.judgeProof()
	case result.Verdict == "inconclusive":
		return []column{inconclusive}, ""
	case t.seed%sampled != 0:
		return []column{failed}, ""
	}
	return t.judgeFailure(failures[0])
}

func (t trial) cupel() (output string, status int) {
	file := path.Base(t.path)
	if err := os.WriteFile(filepath.Join(t.folder, file), []byte(t.text()), 0o600); err != nil {
		return err.Error(), -1
	}
	args := slices.Concat([]string{must(os.Executable())}, t.command.args, []string{"--json", file})
	if t.command.name != "why3" {
		args = append(args, "--timeout", *patience)
	}
	if t.seed%sampled == 0 && !t.hasContract() {
		args = append(args, "--replay")
	}
	return run(t.folder, []string{"SOAK_IS_CUPEL=1", "CUPEL_CACHE=off"}, slices.Concat(args, []string{"--"}, t.flags)...)
}

func (t trial) judgeProof() ([]column, string) {
	switch f, err := t.searchFor(t.folder, t.mutant, *inputs); {
	case f.fault != "":
		return []column{wrong}, "it is verified, but natively:\n" + f.fault
	case err != nil || !f.completed:
		return []column{verified, unjudged}, ""
	}
	return []column{verified}, ""
}

func (t trial) judgeFailure(failure report.Failure) ([]column, string) {
	counts := []column{failed, checked}
	if f, _ := t.searchFor(t.folder, t.mutant, *inputs); f.fault != "" {
		counts = append(counts, refuted)
	}
	if failure.Replay == "" || t.hasThreads() {
		return counts, ""
	}
	output, status := run(t.folder, []string{"ASAN_OPTIONS=symbolize=0", "UBSAN_OPTIONS=symbolize=0", "MSAN_OPTIONS=symbolize=0"}, "sh", failure.Replay)
	if status > 0 && status != 3 && regexp.MustCompile(`Sanitizer|runtime error|[Aa]ssertion|panicked|replay: |terminate`).MatchString(output) {
		return append(counts, replayed), ""
	}
	heading := must(os.ReadFile(filepath.Join(t.folder, filepath.Dir(failure.Replay), map[bool]string{false: "replay.c", true: "replay.rs"}[t.isRust()])))
	if status == 0 && slices.Contains(plainFaults, failure.Kind) && len(failure.Approximations) == 0 && !strings.Contains(string(heading), "also rests on") {
		return []column{wrong}, fmt.Sprintf("it fails with %q, but its replay passes:\n%s", failure.Summary+": "+failure.Detail, output)
	}
	t.test.Logf("seed %d, %v: its replay does not show %q", t.seed, t.mutant, failure.Summary+": "+failure.Detail)
	return counts, ""
}

// judgeMany takes a command's mutants in order until enough have counted.
func judgeMany(t *testing.T, native *machine, c command, mutants []mutant) map[column]int {
	var lock sync.Mutex
	tally, wanted, seed := map[column]int{}, (*count*c.perMille+999)/1000, *first
	for wanted > 0 {
		if seed+wanted > len(mutants) {
			t.Errorf("there are only %d mutants", len(mutants))
			break
		}
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for end := seed + wanted; seed < end; seed++ {
			x := trial{native, mutants[seed], c, seed, must(os.MkdirTemp("", "mutant")), t}
			group.Go(func() error {
				counts, account := x.judge()
				lock.Lock()
				defer lock.Unlock()
				for _, counted := range counts {
					tally[counted]++
				}
				if wanted -= min(len(counts), 1); account != "" {
					x.blame(account)
				}
				return os.RemoveAll(x.folder)
			})
		}
		if err := group.Wait(); err != nil {
			t.Fatal(err)
		}
	}
	return tally
}

func (t trial) blame(account string) {
	t.test.Errorf("seed %d, %v: %.2000s", t.seed, t.mutant, account)
	if *keep != "" {
		if err := os.WriteFile(filepath.Join(*keep, fmt.Sprintf("%s_%d_%s", t.command.name, t.seed, path.Base(t.path))), []byte(t.text()), 0o600); err != nil {
			t.test.Error(err)
		}
	}
}

func TestMutantsGetTheirNativeVerdicts(t *testing.T) {
	native, cases, total := newMachine(t), corpus(t), map[column]int{}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	row := func(name string, cell func(column) any) {
		for _, c := range columns {
			name += fmt.Sprint("\t", cell(c))
		}
		_, _ = fmt.Fprintln(table, name+"\t")
	}
	row("", func(c column) any { return c })
	for _, c := range commands {
		t.Run(c.name, func(t *testing.T) {
			tally := judgeMany(t, native, c, c.mutantsOf(cases))
			row(c.name, func(c column) any { total[c] += tally[c]; return tally[c] })
		})
	}
	row("all", func(c column) any { return total[c] })
	for _, o := range cases {
		if o.unusable != "" {
			t.Logf("%s is left out, as %s", o.path, strings.Join(strings.Fields(o.unusable), " "))
		}
	}
	if err := table.Flush(); err != nil {
		t.Fatal(err)
	}
	if t.Log("\n" + text.String()); total[checked] >= 10 && 2*total[refuted] < total[checked] {
		t.Error("the native search finds too few of the faults that Cupel does to vouch for its proofs")
	}
}

func TestTheSearchFindsPlantedFaults(t *testing.T) {
	native, cases := newMachine(t), corpus(t)
	for _, planted := range [][3]string{
		{"c/reverse_subrange.c", "hi <= 6", "hi <= 7"},
		{"contracts/insertion_sort.c", "j > 0 &&", "j > 1 &&"},
		{"threads/c/locked_sum.c", "total += *(int *)arg;\n    pthread_mutex_unlock(&lock);", "pthread_mutex_unlock(&lock);\n    total += *(int *)arg;"},
		{"rust/morton_interleave.rs", "0..16", "0..15"},
	} {
		o := cases[slices.IndexFunc(cases, func(o *original) bool { return strings.HasSuffix(o.path, planted[0]) })]
		at := strings.Index(o.source, planted[1])
		x := mutant{o, Mutation{from: at, to: at + len(planted[1]), with: planted[2]}}
		if f, err := native.searchFor(t.TempDir(), x, 200); f.fault == "" {
			t.Errorf("%v is not refuted (%v)", x, err)
		}
	}
}
