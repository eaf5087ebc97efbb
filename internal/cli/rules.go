package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/pflag"

	"cupel/internal/check"
	"cupel/internal/compat"
	"cupel/internal/engine"
	"cupel/internal/front/rewrite"
	"cupel/internal/ir"
	"cupel/internal/report"
	"cupel/models"
)

// declareRules declares the flags that change the program, and last of all another tool's.
func (v *verification) declareRules(flags *pflag.FlagSet) {
	flags.Func("stub", "call G in place of F, given as `F=G`; may be repeated", func(value string) error {
		original, stub, _ := strings.Cut(value, "=")
		if original == "" || stub == "" {
			return errors.New("give the function and its stand-in, as F=G")
		}
		v.rules.Stubs = append(v.rules.Stubs, [2]string{original, stub})
		return nil
	})
	flags.StringArrayVar(&v.rules.Havoc, "havoc", nil, "let the function `NAME` return anything, and write anything through its pointers")
	flags.BoolVar(&v.mallocSucceeds, "malloc-succeeds", false, "take it that no allocation fails")
	flags.StringVar(&v.toolName, "compat", "", "take the defaults, conventions and flags of `TOOL`: cbmc or esbmc")
	v.tool = compat.Declare(compat.Chosen(os.Args), flags, &v.rules)
}

func (v *verification) settleRules() error {
	if v.tool != nil {
		v.tool.Settle(v.options.Unwind)
	} else if v.toolName != "" {
		return fmt.Errorf("--compat takes cbmc or esbmc, not %q", v.toolName)
	}
	if v.mallocSucceeds {
		v.rules.Infallible = []string{engine.AnyAllocator}
	}
	v.settleChecks()
	v.options.Disabled, v.options.Enabled, v.options.Conventions = v.rules.Disabled, v.rules.Enabled, v.rules.Conventions
	return nil
}

// standIns decides what stands for each function without a body in one test, and remembers which did.
type standIns struct {
	*built
	rules *compat.Rules
	used  sync.Map // from a function's name to its engine.StandIn
}

func (s *standIns) of(name string) engine.StandIn {
	if how, known := s.used.Load(name); known {
		return how.(engine.StandIn)
	}
	how := engine.NoStandIn
	if declared := s.program.Declared(name); slices.Contains(s.hollow, name) {
		how = engine.AnyResultAndData
	} else if s.rules.BodilessAreInputs && declared != nil && !compat.IsLibrarys(declared) {
		how = engine.AnyResult
	}
	s.used.Store(name, how)
	return how
}

// qualifiers names the functions that were taken to do nothing, since the user did not say so of each.
func (s *standIns) qualifiers() []string {
	var names []string
	for name, how := range s.used.Range {
		if how == engine.AnyResult {
			names = append(names, name.(string))
		}
	}
	if names == nil {
		return nil
	}
	slices.Sort(names)
	return []string{"with any result and no effect for " + strings.Join(names, ", ")}
}

// waived returns the checks that a pragma turns off at a place.
func (b *built) waived(at engine.Frame) check.Set {
	return b.waivers[at.Module][rewrite.Line{Path: at.Path(), Number: at.Line}]
}

func (v *verification) conventions() *report.Conventions {
	if v.rules.Name == "" {
		return nil
	}
	return &report.Conventions{Name: v.rules.Name, ChecksOff: v.rules.Off()}
}

// rearrange applies the stubs and the like to a program that has just been linked.
func (b *built) rearrange(rules *compat.Rules) error {
	if rules.FixedPoint {
		b.program.Substitute = withoutFloatModels
	}
	for _, pair := range slices.Concat(b.errorStubs(rules), rules.Stubs) {
		stub, err := b.program.Lookup(pair[1])
		if err == nil {
			err = b.program.Stub(pair[0], stub)
		}
		if err != nil {
			return fmt.Errorf("--stub %s=%s: %w", pair[0], pair[1], err)
		}
	}
	for _, name := range rules.Havoc {
		names, err := b.program.Hollow(name)
		if err != nil {
			return fmt.Errorf("--havoc %s: %w", name, err)
		}
		b.hollow = append(b.hollow, names...)
	}
	for _, name := range rules.WithoutBodies {
		// CBMC's builds remove a body to make room for another, and pass over names that are not there.
		if b.definitions(name) == 0 && b.program.Declared(name) == nil || b.definitions(name) == 1 && !isReplacement(name) {
			_, _ = b.program.Hollow(name)
		}
	}
	return nil
}

// errorStubs lists the program's own error functions that the rules set aside, each with the one that fails.
func (b *built) errorStubs(rules *compat.Rules) (stubs [][2]string) {
	for _, name := range []string{"reach_error", "__VERIFIER_error"} {
		s := b.program.Declared(name)
		if s != nil && s.Func != nil && (rules.AllErrorsFail || rules.EmptyErrorsFail && doesNothing(s)) {
			stubs = append(stubs, [2]string{name, "__cupel_reach_error"})
		}
	}
	return stubs
}

func doesNothing(s *ir.Symbol) bool {
	f, err := s.Func()
	return err == nil && f.Blocks[0].Instrs[0].Op == ir.Return
}

func isReplacement(name string) bool {
	return strings.HasPrefix(name, "__CPROVER_") || models.Offers(name)
}

func (b *built) definitions(name string) (count int) {
	for _, module := range b.modules {
		if slices.ContainsFunc(module.Symbols, func(s *ir.Symbol) bool { return s.Name == name && s.IsDefined() }) {
			count++
		}
	}
	return count
}
