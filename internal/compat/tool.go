package compat

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"cupel/internal/check"
	"cupel/internal/ir"
)

// Tool is another verifier's command line.
type Tool struct {
	rules  *Rules
	flags  *pflag.FlagSet
	settle func()
}

var tools = map[string]func(*Tool){"cbmc": (*Tool).declareCBMC, "esbmc": (*Tool).declareESBMC}

// Chosen returns the value of --compat among a command's arguments. It must be known before the
// others are parsed, as it decides which flags there are.
func Chosen(args []string) string {
	for i, arg := range args {
		if name, ok := strings.CutPrefix(arg, "--compat="); ok {
			return name
		}
		if arg == "--" {
			break
		}
		if arg == "--compat" && i+1 < len(args) {
			return args[i+1]
		}
	}
	return ""
}

// Declare adds a tool's flags to a command's. It returns nil if no tool has the name.
func Declare(name string, flags *pflag.FlagSet, rules *Rules) *Tool {
	if tools[name] == nil {
		return nil
	}
	t := &Tool{rules: rules, flags: flags}
	t.declareCommon()
	tools[name](t)
	return t
}

// Settle completes the rules, once the flags are parsed. Unwind is the value of --unwind.
func (t *Tool) Settle(unwind int) {
	r := t.rules
	r.Unwind, r.Bound = uint64(unwind), r.Rounds
	r.GoesOn, r.PointerParameters, r.AcceptsVacuity, r.ExternalsAreInputs = true, true, true, true
	r.ReliableOutput = true
	r.Disabled |= check.Of(check.Format, check.Abort, check.Uninitialised, check.InvalidValue, check.FloatToInt, check.Unsequenced)
	r.Flags = append(r.Flags, "-fcommon", "-fno-strict-return", "-fbracket-depth=1024")
	if t.given("no-assertions") {
		r.Disabled, r.Unchecked = r.Disabled.With(check.Assertion), r.Unchecked.With(check.Assertion)
		r.Flags = append(r.Flags, "-DNDEBUG")
	}
	t.settle()
	r.Unchecked |= r.Disabled & check.OfPointers
	if !r.CutsShort {
		r.Enabled = r.Enabled.With(check.Unwinding)
	}
}

func (t *Tool) declareCommon() {
	r := t.rules
	t.flags.Func("function", "the same as --entry `NAME`", t.flags.Lookup("entry").Value.Set)
	t.flags.StringArrayVar(&r.ErrorLabels, "error-label", nil, "fail if the label `NAME` is reached")
	t.flags.Func("unwindset", "bound loops, as `LOOP:N,...`", r.addSet)
	t.switches("no-assertions no-standard-checks no-unwinding-assertions memory-leak-check nan-check unsigned-overflow-check")
	directions := map[string]ir.Rounding{
		"nearest": ir.NearestEven, "even": ir.NearestEven, "plus-inf": ir.Upward, "minus-inf": ir.Downward, "zero": ir.TowardZero,
	}
	for _, name := range slices.Sorted(maps.Keys(directions)) {
		t.action("round-to-"+name, func() { r.Rounding, r.DynamicRounding = new(directions[name]), true })
	}
	t.action("big-endian", func() { r.BigEndian = true })
	t.action("64", func() { r.Narrow = false })
	t.ignore("little-endian floatbv z3 boolector bitwuzla mathsat yices cvc4 cvc5 compact-trace verbosity= no-simplify no-propagation")
}

// switches declares flags that given reads.
func (t *Tool) switches(names string) {
	for name := range strings.FieldsSeq(names) {
		t.flags.Bool(name, false, "as the tool has it")
	}
}

func (t *Tool) given(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		set, _ := t.flags.GetBool(name)
		return set
	})
}

func (t *Tool) action(name string, act func()) {
	t.flags.BoolFunc(name, "as the tool has it", func(value string) error {
		set, err := strconv.ParseBool(value)
		if set {
			act()
		}
		return err
	})
}

// passOn declares a flag whose value goes to clang, in the place of format's verb.
func (t *Tool) passOn(name, shorthand, format string) {
	t.flags.FuncP(name, shorthand, "passed on to clang", func(value string) error {
		t.rules.Flags = append(t.rules.Flags, fmt.Sprintf(format, value))
		return nil
	})
}

// ignore declares flags that change how the tool searches or reports, but not what is true. A name
// that ends in = takes a value.
func (t *Tool) ignore(names string) {
	for name := range strings.FieldsSeq(names) {
		name, hasValue := strings.CutSuffix(name, "=")
		if hasValue {
			t.flags.String(name, "", "")
		} else {
			t.flags.Bool(name, false, "")
		}
		t.flags.Lookup(name).Hidden = true
	}
}

func (t *Tool) disableUnless(wanted bool, kinds ...check.Kind) {
	if !wanted {
		t.rules.Disabled |= check.Of(kinds...)
	}
}

func (t *Tool) enableIf(wanted bool, kinds ...check.Kind) {
	if wanted {
		t.rules.Enabled |= check.Of(kinds...)
	}
}

// allowAbbreviations lets a flag be given by any start of its name that no other flag has.
func (t *Tool) allowAbbreviations() {
	var names []string
	t.flags.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	t.flags.SetNormalizeFunc(func(_ *pflag.FlagSet, given string) pflag.NormalizedName {
		var whole []string
		for _, name := range names {
			if strings.HasPrefix(name, given) {
				whole = append(whole, name)
			}
		}
		if len(whole) == 1 {
			given = whole[0]
		}
		return pflag.NormalizedName(given)
	})
}
