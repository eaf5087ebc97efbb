package report

import "cupel/internal/engine"

// Gap is a reason why not every execution was covered.
type Gap struct {
	Cause   string `json:"cause"`
	Summary string `json:"summary"`
	Detail  string `json:"detail,omitempty"`
	Advice  string `json:"advice,omitempty"`
	Place
}

func newGap(g engine.Gap) Gap {
	summary, advice := explain(g.Cause)
	return Gap{string(g.Cause), summary, g.Detail, advice, newPlace(g.Stack)}
}

// Folded is the cause of a gap that the compiler made, by evaluating a faulty constant itself.
const Folded engine.Cause = "constant"

// Unproved is the cause of a gap that Why3 left.
const Unproved engine.Cause = "unproved"

// Uncompiled is the cause of a gap that a compiler left, by not finishing a model.
const Uncompiled engine.Cause = "compiler"

func explain(cause engine.Cause) (summary, advice string) {
	switch cause {
	case engine.OutOfTime:
		return "time ran out", "raise --timeout, or narrow the inputs with an assumption"
	case engine.OutOfMemory:
		return "memory ran out", "raise --memory, or narrow the inputs with an assumption"
	case engine.Interrupted:
		return "interrupted", ""
	case engine.UnwindReached:
		return "unwinding was cut short", "raise --unwind if it was given, or look for a recursion that never ends"
	case engine.Unmodelled:
		return "not modelled", "add the file that defines it, write a stand-in, or keep the test from reaching it"
	case engine.Vacuous:
		return "nothing was tested", "look for assumptions that contradict each other"
	case engine.SolverFailed:
		return "the solver gave no answer", "try another --solver"
	case Folded:
		return "clang evaluated a faulty constant, and left no check", "mend the expression, or turn its kind off with --no-check"
	case Uncompiled:
		return "a model could not be compiled", "run again; a compiler that is killed may have been short of memory"
	case Unproved:
		return "Why3 did not prove a goal", "leave out --via to look for a counterexample, or raise --goal-timeout"
	case engine.InternalError:
		return "internal error", "this is a fault in Cupel; please report it with the program"
	default:
		return string(cause), ""
	}
}
