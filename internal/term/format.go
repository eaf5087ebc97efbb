package term

import (
	"fmt"
	"strings"
)

// Format writes x as an S-expression, naming by index whatever lies deeper than depth.
func (t *Table) Format(x T, depth int) string {
	n := t.Node(x)
	switch {
	case n.Op == Const:
		return fmt.Sprintf("%#x:%d", t.Big(x), n.Width)
	case n.Op == Var:
		return fmt.Sprintf("v%d:%d", n.Imm, n.Width)
	case depth == 0:
		return fmt.Sprintf("t%d", x)
	}
	parts := []string{n.Op.String()}
	if n.Op == Extract || n.Op == SignExtend || n.Op == Select || n.Op == Lookup {
		parts[0] += fmt.Sprintf("[%d:%d]", n.Imm, n.Width)
	}
	for i, operand := range t.Operands(nil, x) {
		part := t.Format(operand, depth-1)
		if n.Op == Choice {
			part += fmt.Sprintf("=>%#x", t.Cases(x)[i].Value)
		}
		parts = append(parts, part)
	}
	return "(" + strings.Join(parts, " ") + ")"
}
