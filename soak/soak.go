package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"cupel/internal/cache"
	"cupel/internal/front/clang"
	"cupel/models"
	"cupel/models/sysroot"
)

// soak is one run of batches.
type soak struct {
	cupel       string
	first       int    // the number of the first batch
	only        string // the one generator to use, if any
	programs    int    // how many are to be judged, at least
	size        int    // of a batch
	jobs        int
	patience    time.Duration // for each question
	findings    string        // the folder for the programs that go wrong
	untilCaught bool          // the first finding ends the run, and is not kept
	log         io.Writer

	clangs           []string
	include, sysroot string
}

func (s *soak) findTools(ctx context.Context, store *cache.Cache) (err error) {
	s.clangs = slices.DeleteFunc([]string{"clang-14", "clang-19", "clang-22"}, func(name string) bool {
		_, err := exec.LookPath(name)
		return err != nil
	})
	if len(s.clangs) == 0 {
		only, err := clang.Find(ctx, store)
		if err != nil {
			return err
		}
		s.clangs = []string{only.Path}
	}
	if s.include, err = models.Include(store); err == nil {
		s.sysroot, err = sysroot.Folder(store)
	}
	return err
}

// caught ends a run at its first finding.
type caught struct{ batch int }

func (c caught) Error() string { return fmt.Sprint("a finding in batch ", c.batch) }

// run returns the tally so far even if it is interrupted, or cannot go on.
func (s *soak) run(ctx context.Context) (*tally, error) {
	t, store := newTally(), new(cache.Cache)
	defer func() { _ = store.Close() }()
	if err := s.findTools(ctx, store); err != nil {
		return t, err
	}
	var turn sync.Mutex
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(s.jobs)
	isDone := func() bool {
		turn.Lock()
		defer turn.Unlock()
		return ctx.Err() != nil || t.all.programs >= s.programs
	}
	for number := s.first; !isDone(); number++ {
		if s.only != "" && s.only != generatorOf(number).Name {
			continue
		}
		workers.Go(func() error {
			if isDone() {
				return nil
			}
			b, answers, err := s.try(ctx, number)
			if ctx.Err() != nil {
				return nil
			} else if err != nil {
				return fmt.Errorf("batch %d: %w", number, err)
			}
			turn.Lock()
			defer turn.Unlock()
			return s.record(t, b, answers)
		})
	}
	return t, workers.Wait()
}

func (s *soak) try(ctx context.Context, number int) (*batch, []answer, error) {
	b, err := newBatch(ctx, number, s.size, s.clangs)
	if err != nil {
		return nil, nil, err
	}
	if b.folder, err = os.MkdirTemp("", "cupel-soak"); err != nil {
		return nil, nil, err
	}
	defer func() { _ = os.RemoveAll(b.folder) }()
	if err := b.learnTruth(ctx); err != nil {
		return nil, nil, err
	}
	b.Programs = slices.DeleteFunc(b.Programs, func(p *program) bool {
		p.Questions = p.ask(b.optimisation == "")
		return len(p.Questions) == 0
	})
	if len(b.Programs) == 0 {
		return b, nil, nil
	}
	answers, err := s.verify(ctx, b)
	return b, answers, err
}

func (s *soak) record(t *tally, b *batch, answers []answer) error {
	const programsPerLine = 250
	before := t.all.programs
	t.add(b, answers)
	for _, a := range answers {
		if a.isFinding() {
			_, _ = fmt.Fprintf(s.log, "%s (%s) %s: %s\n", a.entry, b.Name, a.outcome, a.detail)
		}
		if s.untilCaught && a.isFinding() {
			return caught{b.number}
		} else if !s.untilCaught && !a.isRight() {
			if err := s.keep(b, a); err != nil {
				return err
			}
		}
	}
	if before/programsPerLine != t.all.programs/programsPerLine {
		_, _ = fmt.Fprintln(s.log, t.progress())
	}
	return nil
}
