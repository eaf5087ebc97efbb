// Bench times cupel on folders of cases, beside CBMC if $CBMC or the PATH has it.
//
// Each figure is of a whole process, compilation included. Cupel gets no hints. CBMC runs the C
// cases, with the tightest loop bound and the better of its solvers from the folder's cbmc.tsv. A
// run that gives no verdict counts as taking the whole limit, and a wrong verdict fails the
// benchmark. Each folder has its own means, so that held-out cases are never mixed with tuned ones.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

var (
	cupelVerdicts = map[int]string{0: "verified", 1: "failed", 3: ""}
	cbmcVerdicts  = map[int]string{0: "verified", 10: "failed"}
)

type benchmark struct {
	stopwatch
	cupel, cbmc string // cbmc is empty to time cupel alone
	only        string
	large       bool
	out         io.Writer
}

func main() {
	log.SetFlags(0)
	b := benchmark{out: os.Stdout}
	folders := flag.String("cases", "bench/cases,bench/tuning,bench/held-out", "the folders of cases, separated by commas")
	flag.StringVar(&b.cupel, "cupel", "bin/cupel", "the binary to time")
	flag.StringVar(&b.only, "only", "", "time only the cases whose paths contain this")
	flag.BoolVar(&b.large, "large", false, "time cupel alone, on the cases that have a large size")
	flag.DurationVar(&b.limit, "limit", 30*time.Second, "the time that one run may take")
	flag.IntVar(&b.runs, "runs", 1, "how many runs to take the median of")
	flag.Parse()
	if !b.large {
		var err error
		if b.cbmc, err = exec.LookPath(cmp.Or(os.Getenv("CBMC"), "cbmc")); err != nil {
			fmt.Printf("Timing cupel alone: %v. Set CBMC to its path to compare.\n", err)
		}
	}
	if err := b.run(strings.Split(*folders, ",")); err != nil {
		log.Fatal("bench: ", err)
	}
}

// run goes on after a case that goes wrong, leaves it out of the means, and returns every such error.
func (b benchmark) run(folders []string) error {
	var faults []error
	selected := 0
	for _, folder := range folders {
		cases, err := readCases(folder)
		if err != nil {
			return err
		}
		cases = slices.DeleteFunc(cases, func(c benchCase) bool {
			return !strings.Contains(c.file, b.only) || b.large && c.largeSize == ""
		})
		if len(cases) == 0 {
			continue
		}
		selected += len(cases)
		slices.SortStableFunc(cases, func(x, y benchCase) int { return cmp.Compare(x.language, y.language) })
		table := newTable(b.out, folder, b.cbmc != "")
		for _, c := range cases {
			r, err := b.measure(c)
			switch {
			case errors.Is(err, context.Canceled):
				return err
			case err != nil:
				faults = append(faults, err)
				table.addFault(c)
			default:
				table.add(r)
			}
		}
		table.summarise()
	}
	if selected == 0 {
		return errors.New("no case was timed")
	}
	return errors.Join(faults...)
}

func (b benchmark) measure(c benchCase) (r result, err error) {
	r.benchCase = c
	args := []string{"verify", c.file}
	if b.large {
		scratch, err := os.MkdirTemp("", "bench-large-")
		if err != nil {
			return r, err
		}
		defer func() { _ = os.RemoveAll(scratch) }()
		if args, err = c.largeArguments(scratch); err != nil {
			return r, err
		}
	}
	r.ours, err = b.time(c.expect, cupelVerdicts, b.cupel, args...)
	if err != nil || b.cbmc == "" || c.cbmc == nil {
		return r, err
	}
	theirs, err := b.time(c.expect, cbmcVerdicts, b.cbmc, c.cbmcArguments(b.cbmc)...)
	r.theirs = &theirs
	return r, err
}
