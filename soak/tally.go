package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"
	"time"
)

// tally counts the answers: in all, by generator, and by each choice of configuration.
type tally struct {
	started time.Time
	all     row
	rows    map[string]*row
}

type row struct {
	programs, questions int
	faulty              int // programs that were asked about a fault
	merged, solved      int // questions in which states were merged, and in which the solver was called
	outcomes            map[outcome]int
	cost                time.Duration
}

func newTally() *tally {
	return &tally{started: time.Now(), all: row{outcomes: map[outcome]int{}}, rows: map[string]*row{}}
}

func (t *tally) add(b *batch, answers []answer) {
	t.all.add(b, answers)
	for _, label := range append(b.labels(), "generator: "+b.Name) {
		if t.rows[label] == nil {
			t.rows[label] = &row{outcomes: map[outcome]int{}}
		}
		t.rows[label].add(b, answers)
	}
}

func (r *row) add(b *batch, answers []answer) {
	r.programs, r.questions, r.cost = r.programs+len(b.Programs), r.questions+len(answers), r.cost+b.cost
	for _, p := range b.Programs {
		r.faulty += count(slices.ContainsFunc(p.Questions, func(q question) bool { return q.Faulty != noInput }))
	}
	for _, a := range answers {
		r.outcomes[a.outcome]++
		r.merged, r.solved = r.merged+count(a.stats.Merges > 0), r.solved+count(a.stats.SolverCalls > 0)
	}
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (r *row) findings() (n int) {
	for o, times := range r.outcomes {
		n += times * count(o.isFinding())
	}
	return n
}

func (t *tally) progress() string {
	return fmt.Sprintf("%v: %d programs, %d questions out of time, %d findings",
		time.Since(t.started).Round(time.Second), t.all.programs, t.all.outcomes[outOfTime], t.all.findings())
}

func (t *tally) print(w io.Writer) error {
	columns := []outcome{proved, found, wrong, crashed}
	for _, o := range slices.Sorted(maps.Keys(t.all.outcomes)) {
		if !slices.Contains(columns, o) {
			columns = append(columns, o)
		}
	}
	text := "\tprograms\twith a fault\tquestions\tmerging\tsolving\t"
	for _, o := range columns {
		text += string(o) + "\t"
	}
	text += "CPU s a program\t\n"
	line := func(label string, r *row) {
		text += fmt.Sprintf("%s\t%d\t%d\t%d\t%d\t%d\t", label, r.programs, r.faulty, r.questions, r.merged, r.solved)
		for _, o := range columns {
			text += fmt.Sprint(r.outcomes[o], "\t")
		}
		text += fmt.Sprintf("%.3f\t\n", r.cost.Seconds()/float64(max(1, r.programs)))
	}
	for _, label := range slices.Sorted(maps.Keys(t.rows)) {
		line(label, t.rows[label])
	}
	line("all", &t.all)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	_, err := fmt.Fprintln(table, text+t.progress())
	return errors.Join(err, table.Flush())
}

// shortfall says why the run does not pass, if it does not. A time-out is no pass, so they must be few.
func (t *tally) shortfall() error {
	const mostOutOfTime = 0.1
	switch late := t.all.outcomes[outOfTime]; {
	case t.all.findings() > 0:
		return fmt.Errorf("%d answers were wrong, crashed or were needlessly inconclusive", t.all.findings())
	case float64(late) >= mostOutOfTime*float64(t.all.questions):
		return fmt.Errorf("only %d of %d questions were answered in time", t.all.questions-late, t.all.questions)
	default:
		return nil
	}
}
