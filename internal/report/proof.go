package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"cupel/internal/engine"
)

// Induction says how a loop was proved for any number of iterations.
type Induction struct {
	At           Frame `json:"at"`
	Depth        int   `json:"depth"`
	Strengthened bool  `json:"inferred_invariants"`
}

// Obligation is a clause of a contract that a test had to prove.
type Obligation struct {
	Name string `json:"name"`
	Text string `json:"text"`
	At   Frame  `json:"at"`
}

// Diagnosis says what a failure shows, in a test with contracts.
type Diagnosis struct {
	Obligation *Obligation `json:"obligation,omitempty"`
	Finding    string      `json:"finding,omitempty"`
	Evidence   string      `json:"evidence,omitempty"`
}

func newInduction(i engine.Induction) Induction {
	return Induction{newFrame(i.At), i.Depth, i.Strengthened}
}

func newObligation(o engine.Obligation) Obligation { return Obligation{o.Name, o.Text, newFrame(o.At)} }

func newDiagnosis(f engine.Failure) Diagnosis {
	d := Diagnosis{Finding: string(f.Finding), Evidence: f.Evidence}
	if f.Obligation != nil {
		d.Obligation = new(newObligation(*f.Obligation))
	}
	return d
}

// method says how a proof was reached, unless that was by unrolling alone.
func method(t Test) string {
	if t.Verdict != engine.Verified.String() {
		return ""
	}
	if len(t.Trusted) > 0 {
		return inductions(t) + Escape(", trusting the contracts of "+strings.Join(t.Trusted, ", "))
	}
	return inductions(t)
}

func inductions(t Test) string {
	if len(t.Inductions) == 0 {
		return ""
	}
	strengthened, loops := "", "the loop"
	places := each(t.Inductions, func(i Induction) string {
		if i.Strengthened {
			strengthened = ", with inferred invariants"
		}
		return fmt.Sprintf("%s:%d", filepath.Base(i.At.File), i.At.Line)
	})
	if len(places) > 1 {
		loops += "s"
	}
	return Escape(fmt.Sprintf(", by %d-induction on %s at %s%s", t.Inductions[0].Depth, loops, strings.Join(places, " and "), strengthened))
}

func (p *printer) diagnosis(d Diagnosis) {
	if o := d.Obligation; o != nil {
		p.line("  ", p.paint(faint, join(" at ", "the obligation is "+o.Name, o.At.position())))
	}
	if d.Finding != "" {
		p.line("  ", p.paint(cyan, "note:"), " ", Escape(join(": ", d.Finding, d.Evidence)))
	}
}
