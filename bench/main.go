// Bench times cupel on a folder of cases, beside CBMC if $CBMC or the PATH has it.
//
// Each figure is of a whole process, compilation included. Cupel gets no hints. CBMC gets the
// tightest loop bound, and the better of its solvers, from the folder's cbmc.tsv. A run that
// gives no verdict counts as taking the whole limit, and a wrong verdict fails the benchmark.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

func main() {
	log.SetFlags(0)
	cupel := flag.String("cupel", "bin/cupel", "the binary to time")
	folder := flag.String("cases", "bench/cases", "the folder of cases")
	only := flag.String("only", "", "time only the cases whose names contain this")
	var stopwatch stopwatch
	flag.DurationVar(&stopwatch.limit, "limit", 30*time.Second, "the time that one run may take")
	flag.IntVar(&stopwatch.runs, "runs", 1, "how many runs to take the median of")
	flag.Parse()
	if err := compare(stopwatch, *cupel, *folder, *only); err != nil {
		log.Fatal("bench: ", err)
	}
}

func compare(s stopwatch, cupel, folder, only string) error {
	cases, err := readCases(folder)
	if err != nil {
		return err
	}
	cbmc, err := exec.LookPath(cmp.Or(os.Getenv("CBMC"), "cbmc"))
	if err != nil {
		fmt.Printf("Timing cupel alone: %v. Set CBMC to its path to compare.\n", err)
	}

	const columns = "   wall s   CPU s     MiB"
	fmt.Printf("%-32s%25s%25s\n%-32s%s%s  speed-up\n", "", "cupel", "CBMC", "case", columns, columns)
	var walls, ratios []float64
	for _, c := range cases {
		if !strings.Contains(c.file, only) {
			continue
		}
		ours, err := s.time(c.expect, map[int]string{0: "verified", 1: "failed", 3: ""}, cupel, "verify", c.file)
		if err != nil {
			return err
		}
		walls = append(walls, ours.wall.Seconds())
		fmt.Printf("%-32s%v", filepath.Base(c.file), ours)
		if cbmc != "" {
			theirs, err := s.time(c.expect, map[int]string{0: "verified", 10: "failed"}, cbmc, c.cbmcArguments(cbmc)...)
			if err != nil {
				return err
			}
			ratio := theirs.wall.Seconds() / ours.wall.Seconds()
			ratios = append(ratios, ratio)
			fmt.Printf("%v%9.2fx", theirs, ratio)
		}
		fmt.Println()
	}
	if len(walls) == 0 {
		return errors.New("no case was timed")
	}
	fmt.Printf("Geometric mean of %d: %.3f s", len(walls), geometricMean(walls))
	if cbmc != "" {
		fmt.Printf(", %.2fx the speed of CBMC", geometricMean(ratios))
	}
	fmt.Println()
	return nil
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += math.Log(value)
	}
	return math.Exp(sum / float64(len(values)))
}
