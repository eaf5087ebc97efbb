package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"
)

// truth is what a program does natively. An input that is neither sound nor faulty runs too long.
type truth struct {
	Results       [inputs]uint64
	sound, faulty []int
}

const standardCXX = "-std=gnu++17" // which clang 14 does not assume

// learnTruth builds the batch for this machine, and runs every program on every input.
func (b *batch) learnTruth(ctx context.Context) error {
	source, err := b.write("native", "native")
	if err != nil {
		return err
	}
	build := []string{"rustc", "--edition=2021", "-Ccodegen-units=1"}
	if !b.isRust() {
		build = []string{
			b.clang, "-w", "-ffp-contract=off", "-fno-builtin", "-lm", "-fsanitize=address,undefined", "-fsanitize-trap=undefined",
			// Calls compile in half the time of inline checks.
			"-mllvm", "-asan-instrumentation-with-call-threshold=0",
		}
	}
	if b.Extension == ".cpp" {
		build = append(build, "--driver-mode=g++", standardCXX)
	}
	if _, err := b.run(ctx, command{words: append(build, source, "-o", "native")}); err != nil {
		return err
	}
	output, err := b.run(ctx, command{words: []string{"./native"}})
	if err != nil {
		return err
	}
	outcomes := strings.Fields(string(output))
	if len(outcomes) != inputs*len(b.Programs) {
		return fmt.Errorf("the native run gave %d outcomes for %d programs", len(outcomes), len(b.Programs))
	}
	for i, outcome := range outcomes {
		p, input := b.Programs[i/inputs], i%inputs
		if outcome == "fault" {
			p.faulty = append(p.faulty, input)
		} else if outcome != "endless" {
			p.sound = append(p.sound, input)
			if p.Results[input], err = strconv.ParseUint(outcome, 10, 64); err != nil {
				return err
			}
		}
	}
	return nil
}
