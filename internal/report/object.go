package report

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"cupel/internal/ir"
)

// How much of an object is shown as a value. JSON also has its bytes.
const (
	mostElements = 64
	mostBytes    = 256
	deepest      = 16
)

// object is a buffer's contents, or the start of them.
type object struct {
	bytes     []byte
	undefined []byte // a mask of the bytes, or nil
	target    ir.Target
}

// format shows the value of type t at offset, much as a C initialiser would.
func (o object) format(t *ir.SourceType, offset uint64, depth int) string {
	if t == nil || depth > deepest || offset > uint64(len(o.bytes)) {
		return "..."
	}
	switch t.Kind {
	case ir.StructType, ir.UnionType:
		return o.formatFields(t, offset, depth)
	case ir.ArrayType:
		if t.Elem != nil && t.Elem.Size > 0 && t.Elem.Name != "char" {
			return o.formatElements(t, offset, depth)
		}
		return o.formatBytes(offset, t.Size)
	case ir.Opaque:
		return o.formatBytes(offset, t.Size)
	default:
		return o.formatScalar(t, offset*8, t.Size*8)
	}
}

func (o object) formatFields(t *ir.SourceType, offset uint64, depth int) string {
	var parts []string
	for _, f := range t.Fields {
		var value string
		if f.Type != nil && f.Bits != 0 && (f.Bits < f.Type.Size*8 || f.BitOffset%8 != 0) {
			value = o.formatScalar(f.Type, offset*8+f.BitOffset, f.Bits)
		} else {
			value = o.format(f.Type, offset+f.BitOffset/8, depth+1)
		}
		if f.Name != "" {
			value = "." + f.Name + " = " + value
		}
		parts = append(parts, value)
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func (o object) formatElements(t *ir.SourceType, offset uint64, depth int) string {
	var parts []string
	for i := range t.Size / t.Elem.Size {
		at := offset + i*t.Elem.Size
		if i == mostElements || at >= uint64(len(o.bytes)) {
			parts = append(parts, "...")
			break
		}
		parts = append(parts, o.format(t.Elem, at, depth+1))
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// formatBytes shows bytes as a string in which \x always takes two digits.
func (o object) formatBytes(offset, size uint64) string {
	rest := o.bytes[offset:]
	shown := rest[:min(size, mostBytes, uint64(len(rest)))]
	text := []byte{'"'}
	for i, b := range shown {
		switch {
		case o.lacks(8*(offset+uint64(i)), 8):
			text = append(text, `\?`...)
		case b == '"' || b == '\\':
			text = append(text, '\\', b)
		case ' ' <= b && b <= '~':
			text = append(text, b)
		default:
			text = fmt.Appendf(text, `\x%02x`, b)
		}
	}
	if uint64(len(shown)) < size {
		return string(text) + `"...`
	}
	return string(text) + `"`
}

func (o object) formatScalar(t *ir.SourceType, bitOffset, width uint64) string {
	first, end := bitOffset/8, (bitOffset+width+7)/8
	if end > uint64(len(o.bytes)) || end < first {
		return "..."
	}
	if o.lacks(bitOffset, width) {
		return uninitialised
	}
	bytes, low := slices.Clone(o.bytes[first:end]), end*8-bitOffset-width
	if !o.target.BigEndian {
		slices.Reverse(bytes)
		low = bitOffset % 8
	}
	bits := field(new(big.Int).SetBytes(bytes), low, width)
	if float, ok := o.floatType(t); ok {
		return formatFloat(field(bits, 0, uint64(float.Bits)), float)
	}
	return formatInteger(bits, width, t)
}

func (o object) floatType(t *ir.SourceType) (ir.Type, bool) {
	if t.Kind != ir.FloatType {
		return ir.Type{}, false
	}
	if strings.HasPrefix(o.target.Triple, "x86_64") && t.Size == 16 && !strings.Contains(t.Name, "128") {
		return ir.F80, true
	}
	if t.Name == "__bf16" {
		return ir.BF16, true
	}
	float, ok := map[uint64]ir.Type{2: ir.F16, 4: ir.F32, 8: ir.F64, 12: ir.F80, 16: ir.F128}[t.Size]
	return float, ok
}
