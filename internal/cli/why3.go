package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"cupel/internal/cache"
	"cupel/internal/files"
	"cupel/internal/why3"
)

// choiceFlag is a flag that chooses between the usual thing and one other.
type choiceFlag struct {
	usual, other string
	isOther      *bool
}

func (choiceFlag) Type() string { return "MODEL" }

func (c choiceFlag) String() string {
	if *c.isOther {
		return c.other
	}
	return c.usual
}

func (c choiceFlag) Set(name string) error {
	if name != c.usual && name != c.other {
		return fmt.Errorf("choose %s or %s", c.usual, c.other)
	}
	*c.isOther = name == c.other
	return nil
}

func newWhy3(store *cache.Cache) *cobra.Command {
	var (
		sources sources
		models  why3.Models
		output  string
	)
	command := &cobra.Command{
		Use:   "why3 [flags] FILE... [-o OUT.mlw] [-- COMPILER FLAGS]",
		Short: "Write the functions and their obligations as Why3 modules",
		RunE: func(command *cobra.Command, args []string) error {
			if err := sources.take(command, args); err != nil {
				return err
			}
			if slices.ContainsFunc(sources.files, func(path string) bool { return isSameFile(path, output) }) {
				return errors.New(output + " is one of the inputs; name another file for -o")
			}
			document, err := sources.writeWhy3(command.Context(), store, models)
			if err != nil {
				return err
			}
			if output == "-" {
				_, err = io.WriteString(command.OutOrStdout(), document.Text)
				return err
			}
			return files.Write(output, []byte(document.Text))
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVarP(&output, "output", "o", "-", "write to `FILE`, or with - to standard output")
	flags.Var(choiceFlag{"bitvector", "mathematical", &models.MathematicalIntegers}, "integers", "bitvector or mathematical; both wrap")
	flags.Var(choiceFlag{"ieee", "real", &models.RealFloats}, "floats", "ieee, or real, which never rounds")
	flags.Var(choiceFlag{"default", "dummy", &models.DummyMemory}, "memory", "default, or dummy, which defines nothing")
	sources.declare(flags)
	return command
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func (s *sources) why3Input(b *built) why3.Input {
	return why3.Input{Program: b.program, Contracts: b.contracts, Modules: b.modules, Disabled: s.rules.Disabled}
}

// writeWhy3 gives goals to the functions that prove would check, or to all if there are none.
func (s *sources) writeWhy3(ctx context.Context, store *cache.Cache, models why3.Models) (*why3.Document, error) {
	s.rules.Contracts = true
	s.settleChecks()
	b, err := s.build(ctx, store)
	if err != nil {
		return nil, err
	}
	if len(b.folded) > 0 {
		at := b.folded[0].At
		return nil, fmt.Errorf("%s:%d: %s, and clang left nothing to make a goal of; mend the expression", at.File, at.Line, b.folded[0].Message)
	}
	input := s.why3Input(b)
	input.Models, input.Functions = models, why3.Functions(b.program, b.modules, b.contracts)
	if input.Subjects, err = b.contracts.Subjects(b.modules); err != nil {
		return nil, err
	} else if len(input.Subjects) == 0 {
		input.Subjects = input.Functions
	}
	return why3.Write(input)
}
