package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// fault is a change to one of Cupel's sources, which the soak must notice.
type fault struct{ part, effect, file, right, wrong string }

var faults = []fault{
	{
		"the rewriter", "a comparison that is cut in two is wrong when the high halves are equal", "internal/term/rules_compare.go",
		"return t.ULessEq(aHigh, bHigh)", "return t.ULess(aHigh, bHigh)",
	},
	{
		"the heap", "only the first byte of an access is held to a symbolic size", "internal/memory/access.go",
		"t.ULess(t.AddConst(offset, bytes-1), extent)", "t.ULess(offset, extent)",
	},
	{
		"the heap", "a block that is freed on only some paths may be used on all", "internal/memory/access.go",
		"unlessEmpty(o.live, check.Dangling)", "unlessEmpty(term.Bool(o.live != term.False), check.Dangling)",
	},
	{
		"merging", "a range that both paths knew is kept as one of them knew it", "internal/path/join.go",
		"known.Join(r.Range)", "r.Range",
	},
	{
		"summaries", "a call is repeated though a global that it read has changed", "internal/memory/trace.go",
		"!m.isOwn(t, block) && !slices.Contains(t.read, block)", "m.blocks[block].Storage == Stack && !m.isOwn(t, block) && !slices.Contains(t.read, block)",
	},
	{
		"a model", "strrchr finds the first match", "models/libc/string.cpp",
		"strrchr(const char *s, int c) { return find_last(", "strrchr(const char *s, int c) { return find(",
	},
	{
		"the bit-blaster", "a signed shift by a symbolic distance brings in zeros", "internal/solver/blast/operators.go",
		"g.ShiftRight(w, b.Word(node.B), w[len(w)-1])", "g.ShiftRight(w, b.Word(node.B), circuit.False)",
	},
}

// build makes a Cupel that has the fault, in the folder, and leaves the sources as they are.
func (f fault) build(ctx context.Context, folder string) (binary string, err error) {
	source, err := os.ReadFile(f.file)
	if err != nil {
		return "", err
	}
	if n := strings.Count(string(source), f.right); n != 1 {
		return "", fmt.Errorf("%s has %q %d times, not once; mend soak/plant.go", f.file, f.right, n)
	}
	binary, changed, overlay := filepath.Join(folder, "cupel"), filepath.Join(folder, filepath.Base(f.file)), filepath.Join(folder, "overlay.json")
	replacements, err := json.Marshal(map[string]any{"Replace": map[string]string{f.file: changed}})
	err = errors.Join(err, os.WriteFile(overlay, replacements, 0o666),
		os.WriteFile(changed, []byte(strings.Replace(string(source), f.right, f.wrong, 1)), 0o666))
	if err != nil {
		return "", err
	}
	if output, err := exec.CommandContext(ctx, "go", "build", "-overlay", overlay, "-o", binary, "./cmd/cupel").CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return binary, nil
}

// catch soaks a Cupel that has the fault until a batch goes wrong, which it must not without the fault.
func (s soak) catch(ctx context.Context, f fault) error {
	folder, err := os.MkdirTemp("", "cupel-planted")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	planted := s
	if planted.cupel, err = f.build(ctx, folder); err != nil {
		return err
	}
	planted.untilCaught = true
	_, _ = fmt.Fprintf(s.log, "In %s: %s.\n", f.part, f.effect)
	t, err := planted.run(ctx)
	catch, ok := errors.AsType[caught](err)
	if !ok {
		return errors.Join(err, fmt.Errorf("%d programs missed the fault in %s", t.all.programs, f.part))
	}
	s.first, s.programs, s.jobs = catch.batch, 1, 1
	if control, err := s.run(ctx); err != nil || control.all.findings() > 0 {
		return errors.Join(err, fmt.Errorf("batch %d goes wrong without the fault in %s", catch.batch, f.part))
	}
	_, err = fmt.Fprintf(s.log, "Caught within %d programs.\n\n", t.all.programs)
	return err
}
