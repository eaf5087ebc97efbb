package llvm

import (
	"math/big"
	"slices"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// maxInitialised bounds the part of a variable that is not trailing zeros.
const maxInitialised = 1 << 28

// image is a variable's initial contents, being written in order of address.
type image struct {
	*ir.Global
	module *module
	scope  *bitcode.Scope
}

func lowerGlobal(m *module, id bitcode.ValueID) *ir.Global {
	g, scope := &m.file.Globals[id], m.scope()
	t := scope.ValueType(g)
	im := image{module: m, scope: scope, Global: &ir.Global{
		Size: t.Size, Align: g.Align, ReadOnly: g.Constant, Mergeable: g.Constant && g.UnnamedAddr, ThreadLocal: g.ThreadLocal,
		Variable: func() ir.Variable { return m.globalVariable(id) },
	}}
	if im.Align == 0 {
		im.Align = t.Align
	}
	if im.Arbitrary = !g.Defined; g.Defined {
		im.write(g.Value, t, 0)
	}
	return im.Global
}

func (im *image) write(id bitcode.ValueID, t *bitcode.Type, at uint64) {
	if t.Size == 0 {
		return
	}
	c := must(im.scope.Constant(id))
	if c.Type.Kind != t.Kind || c.Type.Size != t.Size || c.Type.Count() != t.Count() || width(c.Type) != width(t) {
		reject("its initial value has the wrong type")
	}
	switch {
	case c.Kind == bitcode.Zero:
	case c.Kind == bitcode.Undef || c.Kind == bitcode.Poison:
		im.undefine(at, t.Size)
	case isPacked(t):
		im.writePacked(&c, at)
	case at > maxInitialised:
		reject("its initial value is too large")
	case c.Kind == bitcode.Aggregate:
		for i, element := range c.Elements {
			member, offset := t.Member(uint64(i))
			im.write(element, member, at+offset)
		}
	case im.module.options.FixedPoint && floatOf(&c).IsFloat():
		im.writeFixed(&c, at)
	case c.Kind == bitcode.Data:
		size := storeSize(t.Elem)
		for i, n := range c.Numbers {
			im.writeWord(n, at+uint64(i)*size, size)
		}
	case c.Kind == bitcode.Scalar:
		for lane := range max(t.Len, 1) {
			size := storeSize(t.Lane())
			im.writeBig(c.Big(), at+lane*size, size)
		}
	default:
		im.writeAddress(id, at, storeSize(t))
	}
}

func (im *image) writeAddress(id bitcode.ValueID, at, size uint64) {
	switch a, ok := im.module.fold(im.scope, id, new(parts)); {
	case !ok || a.symbol == nil && a.minus != nil:
		reject("its initial value has an expression that is not an address plus a constant")
	case a.symbol == nil:
		im.writeWord(a.offset, at, size)
	default:
		span := ir.Span{Offset: at, Size: size}
		im.Relocations = append(im.Relocations, ir.Relocation{Span: span, Symbol: a.symbol, Minus: a.minus, Addend: a.offset})
	}
}

// writePacked writes a vector whose lanes are not whole bytes.
func (im *image) writePacked(c *bitcode.Constant, at uint64) {
	t, whole := c.Type, new(big.Int)
	if t.Len > maxScalars {
		reject("its initial value has a vector of %d lanes", t.Len)
	}
	for i := range t.Len {
		lane := *c
		if c.Kind == bitcode.Aggregate {
			lane = must(im.scope.Constant(c.Elements[i]))
		}
		if lane.Kind > bitcode.Scalar {
			reject("its initial value has an expression in a vector of bits")
		}
		if lane.Type.Lane().Bits != t.Elem.Bits {
			reject("its initial value has the wrong type")
		}
		place := i
		if im.module.Target.BigEndian {
			place = t.Len - 1 - i
		}
		whole.Or(whole, new(big.Int).Lsh(lane.Big(), uint(place)*uint(t.Elem.Bits)))
	}
	im.writeBig(whole, at, storeSize(t))
}

func (im *image) undefine(at, size uint64) {
	if n := len(im.Undefined); n > 0 && im.Undefined[n-1].Offset+im.Undefined[n-1].Size == at {
		im.Undefined[n-1].Size += size
	} else {
		im.Undefined = append(im.Undefined, ir.Span{Offset: at, Size: size})
	}
}

func (im *image) bytes(at, size uint64) []byte {
	if at+size > min(maxInitialised, im.Size) {
		reject("its initial value is too large")
	}
	if missing := int(at+size) - len(im.Bytes); missing > 0 {
		im.Bytes = append(im.Bytes, make([]byte, missing)...)
	}
	return im.Bytes[at : at+size]
}

func (im *image) writeWord(n, at, size uint64) {
	bytes := im.bytes(at, size)
	for i := range bytes {
		bytes[i] = byte(n >> (8 * i))
	}
	if im.module.Target.BigEndian {
		slices.Reverse(bytes)
	}
}

func (im *image) writeBig(n *big.Int, at, size uint64) {
	if bytes := n.FillBytes(im.bytes(at, size)); !im.module.Target.BigEndian {
		slices.Reverse(bytes)
	}
}
