package results

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"sync"

	"cupel/internal/ir"
)

// content stands for all that the engine can learn from a symbol, but a variable's bytes and what
// the references stand for.
type content struct {
	digest     []byte
	references []*ir.Symbol
	opaque     bool
}

// contents digests each symbol once for all tests.
type contents struct{ withPositions, without sync.Map }

func (c *contents) of(s *ir.Symbol, positions bool) content {
	known := &c.without
	if positions {
		known = &c.withPositions
	}
	if found, ok := known.Load(s); ok {
		return found.(content)
	}
	e := newEncoder()
	plain := *s
	plain.Name, plain.Module, plain.Alias, plain.Func, plain.Global, plain.Declared, plain.Signature = "", nil, nil, nil, nil, nil, nil
	e.add([]any{plain, s.Module != nil && s.Module.Library, s.Func != nil, s.Global != nil})
	switch {
	case s.Func != nil:
		if f, err := s.Func(); err == nil {
			e.addFunc(f, positions)
		}
	case s.Global != nil:
		if g, err := s.Global(); err == nil {
			outline := *g
			outline.Bytes, outline.Variable = nil, nil
			e.add(outline)
		}
	case s.IsFunction:
		e.addSignature(s) // a stand-in goes by it
	}
	found := content{e.sum(), e.references, e.opaque}
	known.Store(s, found)
	return found
}

func initialBytes(s *ir.Symbol) []byte {
	if s.Global != nil {
		if g, err := s.Global(); err == nil {
			return g.Bytes
		}
	}
	return nil
}

// encoder spells out values by reflection, so that a field that is added to the IR or to the
// options is in the key from then on. No two values of one type are spelt alike.
type encoder struct {
	bytes      []byte
	references []*ir.Symbol // in the order met; the bytes say only where
	opaque     bool         // it met something that has no spelling, such as a function
	within     []uintptr    // the pointers being followed
}

func newEncoder() *encoder { return &encoder{bytes: make([]byte, 0, 256)} }

func (e *encoder) sum() []byte {
	sum := sha256.Sum256(e.bytes)
	return sum[:]
}

func (e *encoder) addNumber(n uint64) { e.bytes = binary.AppendUvarint(e.bytes, n) }

func (e *encoder) addText(s string) {
	e.addNumber(uint64(len(s)))
	e.bytes = append(e.bytes, s...)
}

func (e *encoder) addFlag(set bool) bool {
	if e.bytes = append(e.bytes, 0); set {
		e.bytes[len(e.bytes)-1] = 1
	}
	return set
}

func (e *encoder) addSignature(s *ir.Symbol) {
	if s.Signature == nil {
		return
	}
	if signature := s.Signature(); signature != nil {
		e.add(signature.Result)
		for _, parameter := range signature.Params {
			e.add(parameter.Type)
		}
	}
}

func (e *encoder) addFunc(f *ir.Func, positions bool) {
	outline := *f
	outline.Debug = nil
	e.add(outline)
	for _, b := range f.Blocks {
		e.add(*b)
	}
	if !positions {
		return
	}
	e.add(f.Debug.Locate(0))
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			e.add(f.Debug.Locate(b.Instrs[i].Pos))
		}
	}
}

var (
	posType, varType      = reflect.TypeFor[ir.Pos](), reflect.TypeFor[ir.Var]()
	symbolType, blockType = reflect.TypeFor[*ir.Symbol](), reflect.TypeFor[*ir.Block]()
)

func (e *encoder) add(v any) { e.addValue(reflect.ValueOf(&v).Elem()) }

func (e *encoder) addValue(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Uint32 && (v.Type() == posType || v.Type() == varType):
		e.addFlag(v.Uint() != 0) // these number debug information
	case v.CanUint():
		e.addNumber(v.Uint())
	case v.CanInt():
		e.addNumber(uint64(v.Int()))
	case v.CanFloat():
		e.addNumber(math.Float64bits(v.Float()))
	case kind == reflect.Bool:
		e.addFlag(v.Bool())
	case kind == reflect.String:
		e.addText(v.String())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			e.addValue(v.Field(i))
		}
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		e.addText(string(v.Bytes()))
	case kind == reflect.Slice || kind == reflect.Array:
		e.addNumber(uint64(v.Len()))
		for i := range v.Len() {
			e.addValue(v.Index(i))
		}
	case kind == reflect.Map:
		e.addMap(v)
	case !e.addFlag(!v.IsZero()):
	case kind == reflect.Interface:
		e.addText(v.Elem().Type().String())
		e.addValue(v.Elem())
	case kind == reflect.Pointer:
		e.addPointer(v)
	default:
		e.opaque = true
	}
}

func (e *encoder) addPointer(v reflect.Value) {
	switch v.Type() {
	case symbolType:
		e.references = append(e.references, (*ir.Symbol)(v.UnsafePointer()))
	case blockType:
		e.addNumber(uint64((*ir.Block)(v.UnsafePointer()).Index))
	default:
		cycle := slices.Index(e.within, v.Pointer())
		if e.addNumber(uint64(cycle + 1)); cycle < 0 {
			e.within = append(e.within, v.Pointer())
			e.addValue(v.Elem())
			e.within = e.within[:len(e.within)-1]
		}
	}
}

func (e *encoder) addMap(v reflect.Value) {
	var pairs []string
	for key, value := range v.Seq2() {
		pair := newEncoder()
		pair.addValue(key)
		pair.addValue(value)
		pairs, e.opaque = append(pairs, string(pair.bytes)), e.opaque || pair.opaque || len(pair.references) > 0
	}
	slices.Sort(pairs)
	e.add(pairs)
}
