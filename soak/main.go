package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"cupel/soak/generate"
)

func main() {
	s := soak{size: 25, log: os.Stdout}
	flag.StringVar(&s.cupel, "cupel", "bin/cupel", "the binary to try")
	flag.IntVar(&s.programs, "programs", 10000, "stop once so many programs have been judged")
	flag.IntVar(&s.first, "first", 0, "the number, and so the seed, of the first batch")
	flag.Func("only", "use only the generator of this `name`", func(name string) error {
		if s.only = name; !slices.ContainsFunc(turns, func(g *generate.Generator) bool { return g.Name == name }) {
			return errors.New("there is no such generator")
		}
		return nil
	})
	flag.IntVar(&s.jobs, "jobs", runtime.GOMAXPROCS(0), "how many batches run at once")
	flag.DurationVar(&s.patience, "patience", 3*time.Second, "the time that Cupel has for each question")
	flag.StringVar(&s.findings, "keep", "soak/findings", "the `folder` for the programs that go wrong or run out of time")
	plant := flag.Bool("plant", false, "plant faults in Cupel, in turn, and see that each is caught")
	flag.Parse()

	ctx, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer release()
	if err := s.report(ctx, *plant); err != nil {
		fmt.Fprintln(os.Stderr, "soak:", err)
		os.Exit(1)
	}
}

func (s soak) report(ctx context.Context, plant bool) (err error) {
	if s.cupel, err = filepath.Abs(s.cupel); err != nil {
		return err
	}
	if plant {
		for _, f := range faults {
			err = errors.Join(err, s.catch(ctx, f))
		}
		return err
	}
	t, err := s.run(ctx)
	return errors.Join(err, t.print(s.log), t.shortfall(), context.Cause(ctx))
}
