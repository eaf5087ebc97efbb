package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cupel/internal/front/clang"
	"cupel/internal/report"
)

// answer is what became of a question.
type answer struct {
	outcome
	detail string
	stats  report.Stats
	of     *program
	entry  string
}

// commands returns those that put a file of the batch to Cupel, whose own is the last.
func (s *soak) commands(b *batch, file string) (commands []command) {
	entries := b.entries()
	patience := s.patience
	if b.cores > 1 {
		patience *= time.Duration(len(entries)+1) / 2 // they all run at once
	}
	verify := []string{s.cupel, "verify", "--timeout", patience.String(), "--solver", b.solver}
	for _, entry := range entries {
		verify = append(verify, "--entry", entry)
	}
	// The x87 would keep more precision than the native run.
	flags := []string{"-w"}
	if b.bits == 32 {
		flags = append(flags, "-msse2", "-mfpmath=sse")
	}
	switch {
	case b.isRust():
		verify = append(verify, file)
	case b.optimisation != "":
		bitcode := strings.TrimSuffix(file, b.Extension) + ".bc"
		compile := []string{b.clang, b.optimisation, "-c", "-emit-llvm", "-ffp-contract=off", "-isystem", s.include, file, "-o", bitcode}
		if b.Extension == ".cpp" {
			compile = append(compile, standardCXX)
		}
		target := clang.Target{Narrow: b.bits == 32, Sysroot: s.sysroot}
		commands, verify = append(commands, command{words: slices.Concat(compile, flags, target.TargetFlags(nil))}), append(verify, bitcode)
	case b.bits == 32:
		verify = slices.Concat(verify, []string{"--32", file, "--"}, flags)
	default:
		verify = append(verify, file)
	}
	return append(commands, command{b.environment(len(entries)), verify})
}

func (b *batch) entries() (entries []string) {
	for _, p := range b.Programs {
		for _, q := range p.Questions {
			entries = append(entries, q.Entry)
		}
	}
	return entries
}

// verify puts the batch's questions to Cupel. An error is the soak's own.
func (s *soak) verify(ctx context.Context, b *batch) (answers []answer, err error) {
	file, err := b.write("symbolic", "symbolic")
	if err != nil {
		return nil, err
	}
	commands := s.commands(b, file)
	verify := commands[len(commands)-1]
	verify.words = slices.Insert(verify.words, 2, "--json")
	for _, c := range commands[:len(commands)-1] {
		if _, err := b.run(ctx, c); err != nil {
			return nil, err
		}
	}
	for range b.runs {
		// A run that outlasts all its tests' limits has hung.
		limited, release := context.WithTimeout(ctx, time.Minute+s.patience*time.Duration(len(b.entries())))
		output, failure := b.run(limited, verify)
		release()
		var run report.Run
		if err := json.Unmarshal(output, &run); err != nil {
			return []answer{{outcome: crashed, entry: fmt.Sprint("batch ", b.number), detail: errors.Join(failure, err).Error()}}, nil
		}
		answers = append(answers, b.judge(run)...)
	}
	return answers, nil
}

func (b *batch) judge(run report.Run) (answers []answer) {
	tests := map[string]report.Test{}
	for _, test := range run.Tests {
		tests[test.Name] = test
	}
	for _, p := range b.Programs {
		for _, q := range p.Questions {
			a := answer{of: p, entry: q.Entry, stats: tests[q.Entry].Stats}
			a.outcome, a.detail = q.judge(tests[q.Entry])
			answers = append(answers, a)
		}
	}
	return answers
}

// keep saves the program that an answer is about, or the batch if it is about none, with a script
// that asks again.
func (s *soak) keep(b *batch, a answer) error {
	kept, name := *b, fmt.Sprint("batch", b.number)
	if kept.folder = s.findings; a.of != nil {
		kept.Programs, name = []*program{a.of}, a.of.Name
	}
	if err := os.MkdirAll(s.findings, 0o777); err != nil {
		return err
	}
	file, err := kept.write("symbolic", name)
	if err != nil {
		return err
	}
	script := "#!/bin/sh\ncd \"$(dirname \"$0\")\" || exit\n"
	for _, c := range s.commands(&kept, file) {
		script += c.String() + "\n"
	}
	return os.WriteFile(filepath.Join(s.findings, name+".sh"), []byte(script), 0o777)
}
