package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cupel/internal/cache"
	"cupel/internal/cli"
)

// The tests' own binary stands in for Cupel's.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "verify" {
		os.Exit(cli.Main())
	}
	os.Exit(m.Run())
}

func smallSoak(t *testing.T) *soak {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return &soak{cupel: self, size: 4, jobs: 2, patience: time.Minute, findings: t.TempDir(), log: t.Output()}
}

func TestEveryGeneratorsProgramsGetTheirNativeResults(t *testing.T) {
	s := smallSoak(t)
	s.programs = s.size * len(turns)
	tally, err := s.run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if err := tally.shortfall(); err != nil {
		t.Error(err)
	}
	for _, g := range turns {
		if r := tally.rows["generator: "+g.Name]; r == nil || r.outcomes[proved] == 0 || r.outcomes[found] == 0 || r.solved == 0 {
			t.Errorf("%s gave no proof, no failure, or no work for the solver: %+v", g.Name, r)
		}
	}
	if tally.all.faulty == 0 {
		t.Error("no program had a fault")
	}
}

func TestAnswersThatContradictTheTruthAreWrongAndKept(t *testing.T) {
	s, store := smallSoak(t), new(cache.Cache)
	defer func() { _ = store.Close() }()
	if err := s.findTools(t.Context(), store); err != nil {
		t.Fatal(err)
	}
	b, err := newBatch(t.Context(), 0, s.size, s.clangs)
	if err != nil {
		t.Fatal(err)
	}
	b.folder = t.TempDir()
	if err := b.learnTruth(t.Context()); err != nil {
		t.Fatal(err)
	}
	b.Programs = slices.DeleteFunc(b.Programs, func(p *program) bool { return len(p.sound) < 2 })[:3]
	otherResult, inventedFault, lostInput := b.Programs[0], b.Programs[1], b.Programs[2]
	otherResult.Results[otherResult.sound[0]]++
	otherResult.Questions = otherResult.ask(true)[:1]
	inventedFault.faulty = inventedFault.sound[:1]
	inventedFault.Questions = inventedFault.ask(true)[1:]
	lostInput.Questions = lostInput.ask(true)[:1]
	lostInput.Questions[0].Allowed &^= 1 << lostInput.Questions[0].Covers[0]

	answers, err := s.verify(t.Context(), b)
	if err != nil {
		t.Fatal(err)
	}
	tally := newTally()
	if err := s.record(tally, b, answers); err != nil {
		t.Fatal(err)
	}
	if tally.all.outcomes[wrong] != 3 || tally.shortfall() == nil {
		t.Errorf("the outcomes are %v, want 3 that are wrong", tally.all.outcomes)
	}
	output, _ := exec.Command(filepath.Join(s.findings, otherResult.Name+".sh")).CombinedOutput()
	if !strings.Contains(string(output), "_holds: failed") {
		t.Errorf("the kept script says:\n%s", output)
	}
}

func TestARunWithoutAReportIsACrash(t *testing.T) {
	s := smallSoak(t)
	s.cupel, s.programs, s.jobs = "false", 1, 1
	tally, err := s.run(t.Context())
	if err != nil || tally.all.outcomes[crashed] != 1 || tally.shortfall() == nil {
		t.Errorf("the outcomes are %v, with the error %v", tally.all.outcomes, err)
	}
}

func TestAFaultThatNoLongerFitsItsFileIsAnError(t *testing.T) {
	stale := fault{file: "doc.go", right: "no such text"}
	if _, err := stale.build(t.Context(), t.TempDir()); err == nil || !strings.Contains(err.Error(), "0 times") {
		t.Errorf("the error is %v", err)
	}
}
