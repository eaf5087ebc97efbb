package engine

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"cupel/internal/check"
	"cupel/internal/ir"
	"cupel/internal/memory"
	"cupel/internal/term"
	"cupel/internal/term/float"
	"cupel/internal/value"
)

// maxText is the longest message that is read from the program's memory.
const maxText = 4096

// explain says more about the failure that a replay has just met.
func (m *machine) explain(format string, args ...any) {
	m.replay.failure.Detail = fmt.Sprintf(format, args...)
}

func demangled(name string) string { return demangle.Filter(name) }

func (m *machine) number(v value.Value, signed bool) string {
	bits := m.replay.Big(m.memory.Term(v))
	if signed {
		bits = term.SignedWide(bits, v.Size())
	}
	return bits.String()
}

func (m *machine) floatText(v value.Value) string {
	t, bits := m.terms, m.terms.ConstBig(v.Size(), m.replay.Big(m.memory.Term(v)))
	from := map[uint16]float.Format{16: float.Half, 32: float.Single, 64: float.Double, 80: float.Extended, 128: float.Quad}[v.Width]
	unit := float.Unit{Table: t, Format: float.Double, Mode: t.Const(float.ModeWidth, uint64(float.NearestEven))}
	return strconv.FormatFloat(math.Float64frombits(m.replay.Uint(unit.Convert(from, bits))), 'g', -1, 64)
}

// text reads a C string, as far as it is there and known.
func (m *machine) text(p value.Value) string { return m.readText(p, maxText, true) }

func (m *machine) readText(p value.Value, size uint64, terminated bool) string {
	// Reading for a message must not itself fail.
	valid, require, unknown := true, m.memory.Require, m.memory.Unknown
	defer func() { m.memory.Require, m.memory.Unknown = require, unknown }()
	m.memory.Require = func(cond term.T, _ memory.Fault) { valid = valid && m.decide(cond) == term.True }
	m.memory.Unknown = func(term.T, value.Block) { valid = false }
	var text []byte
	for at := uint64(0); at < min(size, maxText) && p.Size() == m.pointerBits; at++ {
		here := m.memory.Displace(p, value.Int(m.pointerBits, at))
		b := m.memory.Load(&m.running.heap, &here, 1, 1)
		if m.replay != nil {
			b = m.concrete(b)
		}
		if !valid || !b.IsPlain() || terminated && b.Bits == 0 {
			break
		}
		text = append(text, byte(b.Bits))
	}
	return string(text)
}

// format fills in the verbs of an ir.Extra's Text.
func (m *machine) format(text string, args []slot) string {
	var out strings.Builder
	next := func() value.Value {
		v := m.running.get(args[0])
		args = args[1:]
		return v
	}
	for {
		before, after, found := strings.Cut(text, "%")
		if out.WriteString(before); !found || after == "" {
			return out.String()
		}
		switch verb := after[0]; verb {
		case 'd', 'u':
			out.WriteString(m.number(next(), verb == 'd'))
		case 'x':
			fmt.Fprintf(&out, "%#x", m.replay.Big(m.memory.Term(next())))
		case 'f':
			out.WriteString(m.floatText(next()))
		case 's':
			out.WriteString(m.text(next()))
		case 'S':
			p := next()
			out.WriteString(m.readText(p, m.replay.Uint(m.memory.Term(next())), false))
		default:
			out.WriteByte(verb)
		}
		text = after[1:]
	}
}

func (m *machine) explainUndefined(v value.Value) {
	in, f := m.here().code.instrs[m.running.pc].src, m.running.call.code.source
	switch {
	case v.Poison != 0:
		m.explain("the result of an earlier operation that went wrong is used here")
	case in.Op == ir.Defined && in.Var != 0:
		m.explain("`%s` is read before it is given a value", f.Debug.Variable(in.Var).Name)
	}
}

func plural(count uint64, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

func (m *machine) describeBlock(block value.Block) *BlockHistory {
	b, variable := m.memory.Block(block), m.variableAt(block)
	size := plural(m.replay.Uint(m.memory.Size(block)), "byte")
	described := &BlockHistory{}
	if h := m.replay.histories[block]; h != nil {
		described.Made, described.Ended = m.frames(h.made), m.frames(h.ended)
	}
	if s := m.symbolAt[block]; s != nil && variable.Declared.Line != 0 {
		described.Made = []Frame{{variable.Declared, s.Module}}
	} else if variable.Declared.Line != 0 && described.Made[0].Line != variable.Declared.Line {
		described.Made[0].Line, described.Made[0].Column = variable.Declared.Line, variable.Declared.Column
	}
	switch {
	case b.Storage == memory.Code:
		described.Description = fmt.Sprintf("the function `%s`", demangled(m.symbolAt[block].Name))
	case b.Storage == memory.Unbounded:
		described.Description = "an unbounded block"
	case b.Storage >= memory.Allocated:
		described.Description = "a heap block of " + size
	case variable.Name != "" && b.Storage == memory.Stack:
		described.Description = fmt.Sprintf("the local variable `%s` (%s)", variable.Name, size)
	case variable.Name != "":
		described.Description = fmt.Sprintf("the static variable `%s` (%s)", variable.Name, size)
	case b.Storage == memory.Stack:
		described.Description = "a stack block of " + size
	default:
		described.Description = "a static object of " + size
	}
	return described
}

func (m *machine) offsetText(offset term.T) int64 {
	return term.Signed(m.replay.Uint(offset), m.pointerBits)
}

func (m *machine) explainFault(fault memory.Fault) {
	failure, what := m.replay.failure, ""
	if fault.Block != 0 {
		failure.Block = m.describeBlock(fault.Block)
		what = failure.Block.Description
	}
	if fault.Kind == check.Leak {
		failure.Stack = failure.Block.Made
		m.explain("%s is never freed, and nothing points to it at exit", what)
		return
	}
	offset := m.offsetText(fault.Offset)
	if fault.Action == memory.Freeing {
		m.explainFree(fault, what, offset)
		return
	}
	access := [...]string{memory.Reading: "read", memory.Writing: "write"}[fault.Action] + " of " + plural(m.replay.Uint(fault.Size), "byte")
	switch {
	case fault.Kind == check.Null:
		m.explain("%s at address %d", access, offset)
	case fault.Block == 0:
		m.explain("%s at address %#x, which is in no object", access, m.replay.Uint(fault.Offset))
	case fault.Kind == check.Alignment:
		m.explain("%s at offset %d of %s, which need not be aligned to %d", access, offset, what, fault.Align)
	default:
		m.explain("%s at offset %d of %s", access, offset, what)
	}
}

// releasers names what frees the blocks of each family of allocators.
var releasers = [...]string{"`free`", "`delete`", "`delete[]`", "Rust's allocator"}

func (m *machine) explainFree(fault memory.Fault, what string, offset int64) {
	switch {
	case fault.Block == 0:
		m.explain("address %#x is in no object", m.replay.Uint(fault.Offset))
	case fault.Kind == check.DoubleFree:
		m.explain("%s has been freed already", what)
	case m.memory.Block(fault.Block).Storage < memory.Allocated:
		m.explain("%s is not on the heap", what)
	case offset != 0:
		m.explain("the pointer is at offset %d of %s", offset, what)
	case int(m.memory.Block(fault.Block).Storage-memory.Allocated) < len(releasers):
		m.explain("%s is read-only, or must be released with %s", what, releasers[m.memory.Block(fault.Block).Storage-memory.Allocated])
	default:
		m.explain("%s belongs to a library", what)
	}
}

func (m *machine) explainMove(from, to value.Value) {
	block, offset := m.memory.BlockOf(to, m.replay.Holds)
	if block == 0 {
		m.explain("a pointer to no object is moved from address %#x to %#x", m.replay.Uint(m.memory.Term(from)), m.replay.Uint(offset))
		return
	}
	m.replay.failure.Block = m.describeBlock(block)
	m.explain("a pointer is moved to offset %d of %s", m.offsetText(offset), m.replay.failure.Block.Description)
}
