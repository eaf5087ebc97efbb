package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"cupel/internal/check"
	"cupel/internal/engine"
	"cupel/internal/ir"
	"cupel/internal/report"
	"cupel/internal/why3"
)

// detour is the part of prove's command line that sends the obligations to Why3.
type detour struct {
	viaWhy3     bool
	prover      string
	goalSeconds uint16
}

func (d *detour) declareDetour(flags *pflag.FlagSet) {
	flags.Var(choiceFlag{"engine", "why3", &d.viaWhy3}, "via", "decide the obligations with the `TOOL` engine or why3")
	flags.StringVar(&d.prover, "prover", "z3", "with --via why3, the `NAME` of one of Why3's provers")
	flags.Uint16Var(&d.goalSeconds, "goal-timeout", 10, "with --via why3, give up on a goal after `SECONDS`, or never if 0")
}

// proveWithWhy3 never finds a test failed, as Why3 gives no counterexample that could be replayed.
func (v *verification) proveWithWhy3(ctx context.Context, b *built, subject *ir.Symbol) (result engine.Result, err error) {
	if len(v.inlined) > 0 {
		return result, errors.New("--inline cannot be used with --via why3")
	}
	if v.rules.Enabled&check.Of(check.NaN, check.FloatOverflow) != 0 {
		return result, errors.New("the checks nan and float-overflow cannot be used with --via why3")
	}
	input := v.why3Input(b)
	input.Functions, input.Subjects, input.Doubts = []*ir.Symbol{subject}, []*ir.Symbol{subject}, true
	document, err := why3.Write(input)
	if err != nil {
		return result, err
	}
	unproved, isVacuous, err := why3.Decide(ctx, document, v.prover, int(v.goalSeconds))
	frame := func(g why3.Goal) engine.Frame { return engine.Frame{Location: g.At, Module: subject.Module} }
	for _, g := range document.Goals {
		if c := g.Clause; c != nil && !slices.ContainsFunc(result.Obligations, func(o engine.Obligation) bool { return o.Name == c.Name }) {
			result.Obligations = append(result.Obligations, engine.Obligation{Name: c.Name, Text: c.Text, At: engine.Frame{Location: c.At, Module: c.Symbol.Module}})
		}
	}
	for _, answer := range unproved {
		detail := fmt.Sprintf("%s [goal %s: %s]", answer.Explanation, answer.Name, answer.Result)
		result.Gaps = append(result.Gaps, engine.Gap{Cause: report.Unproved, Detail: detail, Stack: []engine.Frame{frame(answer.Goal)}})
	}
	whole := []engine.Frame{frame(document.Doubts[0])}
	if err != nil && ctx.Err() != nil {
		result.Gaps, err = append(result.Gaps, engine.Gap{Cause: engine.CauseOf(ctx), Detail: "Why3 was stopped", Stack: whole}), nil
	} else if isVacuous {
		result.Gaps = append(result.Gaps, engine.Gap{Cause: engine.Vacuous, Detail: document.Doubts[0].Explanation, Stack: whole})
	}
	if result.Stats.Obligations = len(document.Goals); len(result.Gaps) == 0 && err == nil {
		result.Verdict = engine.Verified
	}
	return result, err
}
