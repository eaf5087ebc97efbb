package compat

import (
	"fmt"
	"slices"
	"strings"

	"cupel/internal/engine"
	"cupel/internal/ir"
	"cupel/internal/proof/contract"
)

// ContractUse is which contracts a harness's flags bring in. Without any, contracts are left out.
type ContractUse struct {
	Enforced, Replaced []string // the functions' names, or anyFunction
	Loops              engine.LoopUse
	Lenient            bool
}

const anyFunction = "*"

// declareContracts declares the flags that CBMC's goto-instrument and ESBMC share, and each one's for loops.
func (t *Tool) declareContracts(loopFlags ...string) {
	r := t.rules
	names := func(flag string, list *[]string) {
		t.flags.Func(flag, "as the tool has it, for the function `NAME`", func(value string) error {
			r.Contracts, *list = true, append(*list, value)
			return nil
		})
	}
	names("enforce-contract", &r.ContractUse.Enforced)
	names("replace-call-with-contract", &r.ContractUse.Replaced)
	for _, flag := range loopFlags {
		t.action(flag, func() { r.Contracts, r.ContractUse.Loops = true, engine.LoopsCut })
	}
}

func (t *Tool) declareESBMCContracts() {
	r := t.rules
	r.ContractUse.Lenient = true
	t.declareContracts("loop-invariant", "loop-invariant-check")
	t.action("enforce-all-contracts", func() { r.Contracts, r.ContractUse.Enforced = true, []string{anyFunction} })
	t.action("replace-all-contracts", func() { r.Contracts, r.ContractUse.Replaced = true, []string{anyFunction} })
	t.ignore("loop-frame-rule no-vacuity-check")
}

func names(list []string, c *contract.Contract) bool {
	name := c.Spec.Debug.Locate(0)[0].Function
	return slices.ContainsFunc(list, func(given string) bool {
		return given == anyFunction || given == c.Subject.Name || given == name || strings.HasSuffix(name, "::"+given)
	})
}

// For returns what the flags mean for a test.
func (u ContractUse) For(set *contract.Set, entry *ir.Symbol) (*engine.Contracts, error) {
	for _, name := range u.Enforced {
		if name != anyFunction && !slices.ContainsFunc(set.Contracts, func(c *contract.Contract) bool { return names([]string{name}, c) }) {
			return nil, fmt.Errorf("--enforce-contract %s: no function of that name has a contract", name)
		}
	}
	enforced := func(c *contract.Contract) bool { return names(u.Enforced, c) }
	return &engine.Contracts{
		Set: set, Enforced: enforced, Replaced: func(c *contract.Contract) bool { return names(u.Replaced, c) },
		Loops: u.Loops, Lenient: u.Lenient, Modular: set.Of(entry) != nil && enforced(set.Of(entry)) && entry.Name != "main",
	}, nil
}
