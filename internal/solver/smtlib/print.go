package smtlib

import (
	"bytes"
	"fmt"
	"strings"

	"cupel/internal/deep"
	"cupel/internal/term"
)

// printer defines each term once, by name, after its operands.
type printer struct {
	bytes.Buffer
	table   *term.Table
	defined map[term.T]bool
	arrays  map[uint32]bool
	lookups map[[2]uint32]bool

	quantifiers *Quantifiers // nil if there are none
	stack       deep.Stack
}

const preamble = "(set-option :produce-models true)\n(set-logic QF_UFBV)\n"

func newPrinter(t *term.Table) *printer {
	p := &printer{table: t, defined: map[term.T]bool{}, arrays: map[uint32]bool{}, lookups: map[[2]uint32]bool{}}
	p.WriteString(preamble)
	return p
}

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(&p.Buffer, format, args...) }

// Script returns a whole script that asks for all the conjuncts and, if there are goals, one of them.
func Script(t *term.Table, conjuncts, goals []term.T) []byte {
	p := newPrinter(t)
	p.WriteString(p.query(conjuncts, goals))
	return p.Bytes()
}

// query defines the terms, and returns the commands that ask about them.
func (p *printer) query(conjuncts, goals []term.T) string {
	var commands strings.Builder
	for _, x := range conjuncts {
		fmt.Fprintf(&commands, "(assert %s)\n", p.boolean(x))
	}
	if len(goals) > 0 {
		commands.WriteString("(assert (or false")
		for _, x := range goals {
			commands.WriteString(" " + p.boolean(x))
		}
		commands.WriteString("))\n")
	}
	return commands.String() + "(check-sat)\n"
}

func sort(width uint32) string { return fmt.Sprintf("(_ BitVec %d)", width) }

func number(value any, width uint32) string { return fmt.Sprintf("(_ bv%d %d)", value, width) }

// boolean returns a term of width 1 in the sort Bool.
func (p *printer) boolean(x term.T) string {
	switch {
	case p.table.IsConst(x):
		return fmt.Sprint(x == term.True)
	case x&1 != 0:
		return "(not " + p.name(x^1) + ")"
	default:
		return p.name(x)
	}
}

// word returns any term as a bit-vector.
func (p *printer) word(x term.T) string {
	switch width := p.table.Width(x); {
	case p.table.IsConst(x):
		return number(p.table.Big(x), width)
	case width == 1:
		return "(ite " + p.boolean(x) + " #b1 #b0)"
	default:
		return p.name(x)
	}
}

// name defines x if it is new, as a Bool if its width is 1.
func (p *printer) name(x term.T) string {
	parameters, name := p.signature(x)
	if p.defined[x] {
		return name
	}
	if p.stack.IsFull() {
		return deep.Afresh(&p.stack, func() string { return p.name(x) })
	}
	defer p.stack.Enter().Leave()
	p.defined[x] = true
	n := p.table.Node(x)
	body, isBool := p.body(x, n)
	switch {
	case n.Width > 1:
		p.printf("(define-fun t%d (%s) %s %s)\n", x.Index(), parameters, sort(n.Width), body)
	case isBool:
		p.printf("(define-fun t%d (%s) Bool %s)\n", x.Index(), parameters, body)
	default:
		p.printf("(define-fun t%d (%s) Bool (= %s #b1))\n", x.Index(), parameters, body)
	}
	return name
}

var binaryNames = map[term.Op]string{
	term.And: "bvand", term.Or: "bvor", term.Xor: "bvxor", term.Add: "bvadd", term.Sub: "bvsub", term.Mul: "bvmul",
	term.UDiv: "bvudiv", term.URem: "bvurem", term.SDiv: "bvsdiv", term.SRem: "bvsrem",
	term.Shl: "bvshl", term.LShr: "bvlshr", term.AShr: "bvashr", term.Concat: "concat",
	term.Eq: "=", term.ULess: "bvult", term.SLess: "bvslt",
}

func apply(function string, arguments ...string) string {
	return "(" + function + " " + strings.Join(arguments, " ") + ")"
}

func (p *printer) body(x term.T, n term.Node) (text string, isBool bool) {
	if n.Op == term.Var && p.quantifiers != nil {
		if text, isBool = p.quantifiedBody(x); text != "" {
			return text, isBool
		}
	}
	switch {
	case n.Width == 1 && (n.Op == term.And || n.Op == term.Xor):
		return apply(n.Op.String(), p.boolean(n.A), p.boolean(n.B)), true
	case n.Width == 1 && n.Op == term.Ite:
		return apply("ite", p.boolean(n.A), p.boolean(n.B), p.boolean(n.C)), true
	case binaryNames[n.Op] != "":
		return apply(binaryNames[n.Op], p.word(n.A), p.word(n.B)), n.Op.IsPredicate()
	default:
		return p.wordBody(x, n), false
	}
}

func (p *printer) wordBody(x term.T, n term.Node) string {
	switch n.Op {
	case term.Var:
		return p.variable(x, n)
	case term.Choice:
		var text strings.Builder
		cases := p.table.Cases(x)
		for _, c := range cases[1:] {
			fmt.Fprintf(&text, "(ite %s %s ", p.boolean(c.Guard), number(c.Value, n.Width))
		}
		return text.String() + number(cases[0].Value, n.Width) + strings.Repeat(")", len(cases)-1)
	case term.Not:
		return apply("bvnot", p.word(n.A))
	case term.Extract:
		return apply(fmt.Sprintf("(_ extract %d %d)", n.Imm+n.Width-1, n.Imm), p.word(n.A))
	case term.SignExtend:
		return apply(fmt.Sprintf("(_ sign_extend %d)", n.Width-p.table.Width(n.A)), p.word(n.A))
	case term.Select:
		return apply(p.array(n), p.word(n.A))
	case term.Lookup:
		return apply(p.lookup(n), p.word(n.A))
	case term.Ite:
		return apply("ite", p.boolean(n.A), p.word(n.B), p.word(n.C))
	default:
		return p.word(p.table.Define(x))
	}
}

func (p *printer) variable(x term.T, n term.Node) string {
	name := fmt.Sprint("v", n.Imm)
	p.printf("(declare-fun %s () %s)\n", name, sort(n.Width))
	if r := p.table.Range(x); r != term.Full(n.Width) {
		p.printf("(assert (and (bvule %s %s) (bvule %[2]s %s)))\n", number(r.Min, n.Width), name, number(r.Max, n.Width))
		mask := term.Mask(n.Width)
		p.printf("(assert (and (bvsle %s %s) (bvsle %[2]s %s)))\n", number(uint64(r.SMin)&mask, n.Width), name, number(uint64(r.SMax)&mask, n.Width))
		p.printf("(assert (= (bvand %s %s) %s))\n", name, number(r.Zeros|r.Ones, n.Width), number(r.Ones, n.Width))
	}
	return name
}

func (p *printer) array(n term.Node) string {
	name := fmt.Sprint("array", n.Imm)
	if !p.arrays[n.Imm] {
		p.arrays[n.Imm] = true
		p.printf("(declare-fun %s (%s) %s)\n", name, sort(p.table.Width(n.A)), sort(n.Width))
	}
	return name
}

func (p *printer) lookup(n term.Node) string {
	name := fmt.Sprintf("table%d_%d", n.Imm, n.Width)
	if key := [2]uint32{n.Imm, n.Width}; !p.lookups[key] {
		p.lookups[key] = true
		indexBits := p.table.Width(n.A)
		p.printf("(define-fun %s ((i %s)) %s ", name, sort(indexBits), sort(n.Width))
		p.decisionTree(p.table.Entries(n), indexBits, n.Width)
		p.WriteString(")\n")
	}
	return name
}

func (p *printer) decisionTree(entries []uint64, indexBits, width uint32) {
	if indexBits == 0 {
		p.WriteString(number(entries[0], width))
		return
	}
	p.printf("(ite (= ((_ extract %d %[1]d) i) #b0) ", indexBits-1)
	p.decisionTree(entries[:len(entries)/2], indexBits-1, width)
	p.WriteByte(' ')
	p.decisionTree(entries[len(entries)/2:], indexBits-1, width)
	p.WriteByte(')')
}
