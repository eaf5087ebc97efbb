package contract

import (
	"fmt"
	"io"
	"strings"

	"cupel/internal/ir"
)

// Print writes each Spec, then each of the modules' functions, with the clauses that they call.
func (s *Set) Print(w io.Writer, modules []*ir.Module) error {
	var text strings.Builder
	for _, c := range s.Contracts {
		s.print(&text, "; the contract of "+c.Subject.Name+"\n", c.Spec)
	}
	for _, module := range modules {
		for _, symbol := range module.Symbols {
			if symbol.Func == nil {
				continue
			}
			f, err := s.Body(symbol)
			if err != nil {
				return err
			}
			s.print(&text, "", f)
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (s *Set) print(text *strings.Builder, heading string, f *ir.Func) {
	fmt.Fprintf(text, "%s%s\n", heading, f)
	for in := range instrs(f) {
		if clause := s.Clause(Callee(f, in)); clause != nil {
			s.print(text, fmt.Sprintf("; %s %s\n", clause.Kind, clause.Text), clause.Func)
		}
	}
}
