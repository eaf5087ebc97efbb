package smtlib

import (
	"context"
	"fmt"
	"strings"

	"cupel/internal/term"
)

// Quantifiers says which Boolean variables stand for universal quantifiers.
type Quantifiers struct {
	// Of returns the bound variable and the body of the one that x stands for, or else None.
	Of func(x term.T) (bound, body term.T)
	// Bound lists the variables that quantifiers bind.
	Bound []term.T
	// IsOpen reports whether a term may depend on one of those.
	IsOpen func(x term.T) bool
}

// Refutes reports whether the named solver shows that a condition with quantifiers cannot hold.
func Refutes(ctx context.Context, t *term.Table, name string, cond term.T, q Quantifiers) (bool, error) {
	p, err := Start(ctx, t, name)
	if err != nil {
		return false, err
	}
	defer p.Close()
	p.printer.Reset()
	p.printer.quantifiers = &q
	p.printer.WriteString("(set-logic UFBV)\n")
	for _, bound := range q.Bound {
		// An outermost quantifier is passed these, and does not depend on them.
		p.printer.printf("(declare-fun b%d () %s)\n", bound.Index(), sort(t.Width(bound)))
	}
	p.printer.WriteString(p.printer.query([]term.T{cond}, nil))
	reply, err := p.exchange()
	if err == nil && reply != "unsat" && reply != "sat" && reply != "unknown" {
		err = unexpected(reply)
	}
	return reply == "unsat", p.failure(err)
}

// signature returns a term's parameters, which for an open one are all the bound variables, and how to refer to it.
func (p *printer) signature(x term.T) (parameters, reference string) {
	reference = fmt.Sprint("t", x.Index())
	if p.quantifiers == nil || !p.quantifiers.IsOpen(x) {
		return "", reference
	}
	var declared, passed []string
	for _, bound := range p.quantifiers.Bound {
		declared, passed = append(declared, p.binder(bound)), append(passed, fmt.Sprint("b", bound.Index()))
	}
	return strings.Join(declared, " "), apply(reference, passed...)
}

func (p *printer) binder(bound term.T) string {
	return fmt.Sprintf("(b%d %s)", bound.Index(), sort(p.table.Width(bound)))
}

// quantifiedBody returns the definition of a variable that is bound, or stands for a quantifier.
func (p *printer) quantifiedBody(x term.T) (text string, isBool bool) {
	if bound, body := p.quantifiers.Of(x); bound != term.None {
		return apply("forall", "("+p.binder(bound)+")", p.boolean(body)), true
	}
	if p.quantifiers.IsOpen(x) {
		return fmt.Sprint("b", x.Index()), false
	}
	return "", false
}
