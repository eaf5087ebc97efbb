package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"cupel/internal/cache"
	"cupel/internal/engine"
	"cupel/internal/ir"
	"cupel/internal/proof/contract"
)

func newProve(store *cache.Cache) *cobra.Command {
	v := verification{proving: true}
	command := &cobra.Command{
		Use:   "prove [flags] FILE... [-- COMPILER FLAGS]",
		Short: "Prove each function against its contract, or show a call that breaks it",
		Long: "Prove each function against its contract, or show a call that breaks it.\n\n" +
			"No harness is needed. A callee that has a contract is known only by that.\n" +
			"The exit status is 0 if verified, 1 if failed, 2 for bad input and 3 if inconclusive.",
		RunE: func(command *cobra.Command, args []string) error {
			if err := v.take(command, args); err != nil {
				return err
			}
			v.rules.Contracts = true
			return v.run(v.forCompilers(command.Context()), store, command.OutOrStdout())
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&v.rules.Entries, "entry", nil, "prove only the function `NAME`; may be repeated (default all that have contracts)")
	flags.StringArrayVar(&v.inlined, "inline", nil, "run the callee `NAME`, in place of using its contract; may be repeated")
	v.declareDetour(flags)
	v.sources.declare(flags)
	v.declareSearch(flags)
	v.declareRules(flags)
	return command
}

// planProofs makes a test of each function that is to be proved.
func (v *verification) planProofs(b *built) ([]*test, error) {
	// Rust's contracts are in the code that their attributes write, which marks a test for each.
	tests := v.markedTests(b)
	subjects, err := b.subjects(v.rules.Entries, tests)
	if err != nil {
		return nil, err
	}
	var inlined []*ir.Symbol
	for _, name := range v.inlined {
		symbol, err := b.program.Lookup(name)
		if err != nil {
			return nil, fmt.Errorf("--inline: %w", err)
		}
		inlined = append(inlined, symbol)
	}
	for _, subject := range subjects {
		use := &engine.Contracts{
			Set: b.contracts, Loops: engine.LoopsCut, Modular: subject.Name != "main" || b.contracts.Of(subject) != nil,
			Enforced: func(c *contract.Contract) bool { return c.Subject == subject },
			Replaced: func(c *contract.Contract) bool { return !slices.Contains(inlined, c.Subject) },
		}
		entry, name := subject, sourceName(subject)
		if !use.Modular {
			if entry, err = b.entry("main"); err != nil {
				return nil, err
			}
		}
		t := v.newTest(name, entry)
		t.options.Contracts = use
		tests = append(tests, t)
	}
	return tests, nil
}

func sourceName(s *ir.Symbol) string {
	if f, err := s.Func(); err == nil && f.Debug.Locate(0)[0].Function != "" {
		return f.Debug.Locate(0)[0].Function
	}
	return s.Name
}

// subjects returns the functions that are named, or else all whose clauses need proof, but for the marked tests.
func (b *built) subjects(names []string, marked []*test) (subjects []*ir.Symbol, err error) {
	for _, name := range names {
		if slices.ContainsFunc(marked, func(t *test) bool { return t.name == name }) {
			continue
		}
		symbol, err := b.program.Lookup(name)
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, symbol)
	}
	if len(names) == 0 {
		subjects, err = b.contracts.Subjects(b.modules)
	}
	if len(subjects)+len(marked) == 0 && err == nil {
		err = errors.New("no function that is defined here has a contract, or a loop with an invariant\nWrite one, or check the program as it is with `cupel verify`")
	}
	return subjects, err
}

// useContracts has a test of the verify command use contracts, as another tool's flags ask.
func (v *verification) useContracts(b *built, t *test) (err error) {
	if b.contracts != nil && !v.proving {
		t.options.Contracts, err = v.rules.ContractUse.For(b.contracts, t.entry)
	}
	return err
}
