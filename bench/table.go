package main

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"time"
)

type result struct {
	benchCase
	ours   cost
	theirs *cost // nil if CBMC was not run
}

// table prints a folder's results as they come.
type table struct {
	out     io.Writer
	results []result
}

func newTable(out io.Writer, folder string, withCBMC bool) *table {
	const columns = "   wall s   CPU s     MiB"
	tools, units := fmt.Sprintf("%25s", "cupel"), columns
	if withCBMC {
		tools += fmt.Sprintf("%25s%27s", "CBMC", "CBMC / cupel")
		units += columns + "     wall      CPU   memory"
	}
	t := &table{out: out}
	_, _ = fmt.Fprintln(out)
	t.line(folder, tools)
	t.line("case", units)
	return t
}

func (t *table) line(label, figures string) { _, _ = fmt.Fprintf(t.out, "%-36s%s\n", label, figures) }

func (t *table) add(r result) {
	t.results = append(t.results, r)
	t.line(filepath.Base(r.file), r.figures())
}

func (t *table) addFault(c benchCase) { t.line(filepath.Base(c.file), "    error") }

func (r result) figures() string {
	if r.theirs == nil {
		return r.ours.String()
	}
	return fmt.Sprintf("%v%v%8.2fx%8.2fx%8.2fx", r.ours, r.theirs, r.theirs.wall.Seconds()/r.ours.wall.Seconds(),
		r.theirs.cpu.Seconds()/r.ours.cpu.Seconds(), float64(r.theirs.peakBytes)/float64(r.ours.peakBytes))
}

// summarise prints each language's geometric means. The ratio of two is the mean of the ratios.
func (t *table) summarise() {
	for _, language := range []string{"C", "C++", "Rust"} {
		var ours, theirs []cost
		undecided, slower := 0, 0
		for _, r := range t.results {
			if r.language != language {
				continue
			}
			ours = append(ours, r.ours)
			if r.ours.undecided {
				undecided++
			}
			if r.theirs != nil {
				theirs = append(theirs, *r.theirs)
				if r.ours.wall > r.theirs.wall {
					slower++
				}
			}
		}
		if len(ours) == 0 {
			continue
		}
		mean := result{ours: meanCost(ours)}
		counts := fmt.Sprintf("  %d undecided", undecided)
		if len(theirs) > 0 {
			theirMean := meanCost(theirs)
			mean.theirs = &theirMean
			counts += fmt.Sprintf(", %d slower than CBMC", slower)
		}
		t.line(fmt.Sprintf("Geometric mean of %d in %s", len(ours), language), mean.figures()+counts)
	}
}

func meanCost(costs []cost) cost {
	var wall, cpu, peak []float64
	for _, c := range costs {
		wall, cpu, peak = append(wall, float64(c.wall)), append(cpu, float64(c.cpu)), append(peak, float64(c.peakBytes))
	}
	return cost{wall: time.Duration(geometricMean(wall)), cpu: time.Duration(geometricMean(cpu)), peakBytes: int64(geometricMean(peak))}
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += math.Log(value)
	}
	return math.Exp(sum / float64(len(values)))
}
