package thumb

import (
	"regexp"
	"strings"
	"sync"

	"cupel/internal/front/lift"
	"cupel/internal/ir"
)

// helperCall reads a helper's arguments in order.
type helperCall struct {
	*lowering
	nextCore, nextSingle int
	inFloatRegisters     bool     // as the C library's functions have them, unlike the __aeabi ones
	open                 ir.Value // where this holds, the results may be anything
}

// A helper returns its results, which go to registers as arguments come from them.
type helper func(c *helperCall) []ir.Value

// callHelper emits a call of a run-time helper, and reports whether the symbol names one. In an
// object, a definition outranks the name; in a linked image it is the library's, unless it is Own.
func (l *lowering) callHelper(s *Symbol) bool {
	if s.Section != nil && !l.image.Linked || l.image.Own[s.Place] {
		return false
	}
	run := helperNamed(s.Name)
	if run == nil {
		return false
	}
	c := &helperCall{lowering: l, open: l.Uint(ir.Bool, 0)}
	results := run(c)
	l.env.Clobber()
	c.nextCore, c.nextSingle = 0, 0
	for _, result := range results {
		for _, part := range l.lanes(result, 32) {
			to := c.nextWord()
			l.Set(to, l.Select(c.open, l.Get(to), part))
		}
	}
	return true
}

func (c *helperCall) nextWord() lift.Variable {
	if c.inFloatRegisters {
		c.nextSingle++
		return c.cpu.S[c.nextSingle-1]
	}
	c.nextCore++
	return c.cpu.R[c.nextCore-1]
}

func (c *helperCall) argument(bits uint32) ir.Value {
	low := c.Get(c.nextWord())
	if bits == 32 {
		return low
	}
	return c.Concat(c.Get(c.nextWord()), low)
}

var (
	divisionName   = pattern(`^__aeabi_(u?)([il])div(mod)?$`)
	floatName      = pattern(`^__aeabi_([fd])(add|sub|rsub|mul|div|neg|cmp(?:eq|lt|le|ge|gt|un))$`)
	conversionName = pattern(`^__aeabi_(?:(u?[il]|[fd])2([fd])|([fd])2(u?[il])z)$`)
	memoryName     = pattern(`^(__aeabi_)?mem(cpy|move|set|clr)([48]?)$`)
	libraryName    = pattern(`^(sqrt|fabs|copysign|floor|ceil|trunc|nearbyint|rint)(f?)$`)
	classifierName = pattern(`^__(fpclassify|signbit)([fd])$`)
	countName      = pattern(`^__(clz|ctz|popcount)([sd])i2$`)

	shiftHelpers = map[string]ir.Op{"__aeabi_llsl": ir.Shl, "__aeabi_llsr": ir.LShr, "__aeabi_lasr": ir.AShr}
	comparisons  = map[string]ir.Relation{
		"cmpeq": ir.Equal, "cmplt": ir.Less, "cmple": ir.Less | ir.Equal,
		"cmpge": ir.Greater | ir.Equal, "cmpgt": ir.Greater, "cmpun": ir.Unordered,
	}
	libraryRoundings = map[string]ir.Rounding{
		"floor": ir.Downward, "ceil": ir.Upward, "trunc": ir.TowardZero, "nearbyint": ir.NearestEven, "rint": ir.NearestEven,
	}
)

// pattern returns a matcher that costs nothing until it is used.
func pattern(expression string) func(string) []string {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	return func(name string) []string { return compiled().FindStringSubmatch(name) }
}

// widthOf takes a letter by which helpers name a type.
func widthOf(letter string) uint32 { return pick[uint32](strings.ContainsAny(letter, "dl"), 64, 32) }

func helperNamed(name string) helper {
	one := func(f func(c *helperCall) ir.Value) helper {
		return func(c *helperCall) []ir.Value { return []ir.Value{f(c)} }
	}
	if op, ok := shiftHelpers[name]; ok {
		return one(func(c *helperCall) ir.Value {
			x, count := c.argument(64), c.argument(32)
			c.requireOf(name, c.Test(ir.ULess, count, c.Word(64)))
			return c.Shift(op, x, c.Extend(count, 64, false))
		})
	}
	if name == "__aeabi_lmul" {
		return one(func(c *helperCall) ir.Value { return c.Multiply(c.argument(64), c.argument(64)) })
	}
	if m := divisionName(name); m != nil {
		return func(c *helperCall) []ir.Value {
			x, y := c.argument(widthOf(m[2])), c.argument(widthOf(m[2]))
			c.requireOf(name, c.Not(c.IsZero(y)))
			quotient, remainder := c.Divide(x, y, m[1] == "")
			return []ir.Value{quotient, remainder}[:pick(m[3] == "", 1, 2)]
		}
	}
	if m := floatName(name); m != nil {
		return one(func(c *helperCall) ir.Value {
			return c.softFloat(m[2], c.argument(widthOf(m[1])), c.argument(widthOf(m[1])))
		})
	}
	if m := conversionName(name); m != nil && m[1]+m[3] != m[2]+m[4] {
		return one(func(c *helperCall) ir.Value { return c.convert(m[1]+m[3], m[2]+m[4]) })
	}
	if m := memoryName(name); m != nil && (m[1] != "" || m[2] != "clr" && m[3] == "") {
		return func(c *helperCall) []ir.Value { return c.bulk(name, m[1] != "", m[2], m[3] != "") }
	}
	if m := libraryName(name); m != nil {
		return one(func(c *helperCall) ir.Value { return c.library(m[1], pick[uint32](m[2] == "", 64, 32)) })
	}
	if m := classifierName(name); m != nil {
		return one(func(c *helperCall) ir.Value { return c.classify(m[1], widthOf(m[2])) })
	}
	if m := countName(name); m != nil {
		return one(func(c *helperCall) ir.Value {
			x := c.argument(widthOf(m[2]))
			if m[1] != "popcount" {
				c.requireOf(name, c.Not(c.IsZero(x)))
			}
			op := map[string]ir.Op{"clz": ir.LeadingZeros, "ctz": ir.TrailingZeros, "popcount": ir.PopCount}[m[1]]
			return c.Extract(c.Op(op, c.TypeOf(x), x), 0, 32)
		})
	}
	return nil
}

func (c *helperCall) requireOf(name string, holds ir.Value) {
	c.When(c.Not(holds), func() { c.giveUp("the call of `" + name + "` with arguments for which it is not defined,") })
}

func (c *helperCall) softFloat(operation string, x, y ir.Value) ir.Value {
	switch relation, compares := comparisons[operation]; {
	case compares:
		return c.Extend(c.Related(relation, x, y), 32, false)
	case operation == "neg":
		return c.Neg(x)
	case operation == "rsub":
		return c.Arithmetic(ir.FSub, y, x)
	default:
		return c.Arithmetic(floatOps[operation], x, y)
	}
}

// convert leaves open an integer that does not fit, on which libraries differ.
func (c *helperCall) convert(from, to string) ir.Value {
	x := c.argument(widthOf(from))
	switch {
	case !strings.ContainsAny(from, "fd"):
		return c.FromInteger(x, widthOf(to), from[0] != 'u')
	case !strings.ContainsAny(to, "fd"):
		c.open = c.Binary(ir.Or, c.IsNaN(x), c.Exceeds(x, widthOf(to), to[0] != 'u'))
		return c.ToInteger(x, widthOf(to), to[0] != 'u')
	default:
		return c.Convert(x, widthOf(to))
	}
}

func (c *helperCall) bulk(name string, isEABI bool, operation string, aligned bool) []ir.Value {
	to, second, third := c.argument(32), c.argument(32), c.argument(32)
	copies := operation == "cpy" || operation == "move"
	if aligned {
		addresses := c.Binary(ir.Or, to, pick(copies, second, to))
		c.requireOf(name, c.IsZero(c.Binary(ir.And, addresses, c.Word(uint32(name[len(name)-1]-'1')))))
	}
	switch {
	case copies:
		c.env.Copy(to, second, third, operation == "move")
	case operation == "clr":
		c.env.Fill(to, c.Uint(lift.I8, 0), second)
	default:
		c.env.Fill(to, c.Extract(pick(isEABI, third, second), 0, 8), pick(isEABI, second, third))
	}
	return pick(isEABI, nil, []ir.Value{to})
}

func (c *helperCall) library(function string, bits uint32) ir.Value {
	c.inFloatRegisters = !c.cpu.SoftFloat
	switch x := c.argument(bits); function {
	case "sqrt":
		return c.Arithmetic(ir.FSqrt, x)
	case "fabs":
		return c.Abs(x)
	case "copysign":
		return c.CopySign(x, c.argument(bits))
	default:
		return c.Round(x, libraryRoundings[function])
	}
}

// classify numbers the classes as newlib does: NaN, infinite, zero, subnormal and normal.
func (c *helperCall) classify(function string, bits uint32) ir.Value {
	c.inFloatRegisters = !c.cpu.SoftFloat
	x := c.argument(bits)
	if c.inFloatRegisters = false; function == "signbit" {
		return c.Extend(c.IsNegative(x), 32, false)
	}
	fraction := pick[uint32](bits == 32, 23, 52)
	exponent := c.Extract(x, uint64(fraction), bits-fraction-1)
	special, tiny := c.Select(c.IsNaN(x), c.Word(0), c.Word(1)), c.Select(c.IsZero(c.Abs(x)), c.Word(2), c.Word(3))
	return c.Select(c.IsZero(c.Not(exponent)), special, c.Select(c.IsZero(exponent), tiny, c.Word(4)))
}
