package wasm

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"testing"

	"cupel/internal/engine"
	"cupel/internal/front/lift"
	"cupel/internal/ir"
	"cupel/internal/term"
)

// host instantiates modules, and runs their functions on the engine with constants.
type host struct {
	t      *testing.T
	frames []*frame // by the depth of the call, as a session runs one function at a time
	depth  int
}

type frame struct {
	*engine.Session
	lowered       map[closure]*ir.Func
	args, results []uint64
	stop          error
}

type closure struct {
	*instance
	*Function
}

type instance struct {
	module  *Module
	memory  []byte
	globals []uint64
	tables  [][]int
	dropped map[int]bool
}

func (t Trap) Error() string { return string(t) }

// unmodelled is the error of a run that the front end gave up on.
type unmodelled string

func (u unmodelled) Error() string { return string(u) }

// instantiate gives imports the values that the specification's own host gives them.
func (h *host) instantiate(m *Module) (*instance, error) {
	in := &instance{module: m, dropped: map[int]bool{}}
	if slices.ContainsFunc(m.Imports, func(from *Import) bool { return from.Module != "spectest" }) {
		return nil, unmodelled("linking")
	}
	value := func(c Constant) uint64 {
		if c.Global != Null {
			return in.globals[c.Global]
		}
		return c.Bits
	}
	for _, g := range m.Globals {
		in.globals = append(in.globals, pick(g.Import != nil, 666, value(pick(g.Import != nil, Constant{Global: Null}, g.Initial))))
	}
	for _, limits := range m.Memories {
		in.memory = make([]byte, pick(limits.Import != nil, 1, int(limits.Min))<<PageBits)
	}
	for _, table := range m.Tables {
		in.tables = append(in.tables, slices.Repeat([]int{Null}, pick(table.Import != nil, 10, int(min(table.Min, 1<<16)))))
	}
	for _, s := range m.Elements {
		if s.Active {
			copy(in.tables[s.Target][value(s.Offset):], s.Contents)
		}
	}
	for _, s := range m.Data {
		if s.Active {
			copy(in.memory[value(s.Offset):], s.Contents)
		}
	}
	if m.Start == Null {
		return in, nil
	}
	_, err := h.call(closure{in, m.Functions[m.Start]}, nil)
	return in, err
}

func (h *host) call(c closure, args []uint64) ([]uint64, error) {
	if c.Import != nil {
		return nil, nil
	}
	if h.depth == len(h.frames) {
		session, err := engine.NewSession(h.t.Context(), lift.Target, engine.Options{})
		if err != nil {
			h.t.Fatal(err)
		}
		h.t.Cleanup(session.Close)
		h.frames = append(h.frames, &frame{Session: session, lowered: map[closure]*ir.Func{}})
	}
	f := h.frames[h.depth]
	if f.lowered[c] == nil {
		e := &environment{lift.NewBuilder(c.String()), h, f, c.instance}
		params := e.hook(c.Params, func([]uint64) []uint64 { return f.args })
		e.hook(nil, func(results []uint64) []uint64 {
			f.results, f.stop = results, errReturned
			return nil
		}, Lower(e.Builder, c.module, c.Function, params, e)...)
		f.lowered[c] = e.Finish()
	}
	h.depth++
	f.args, f.stop = args, nil
	gaps := f.Run(f.lowered[c], term.True, 0)
	if h.depth--; len(gaps) > 0 && gaps[0].Cause == engine.Unmodelled {
		return nil, unmodelled(gaps[0].Detail)
	} else if len(gaps) > 0 {
		return nil, fmt.Errorf("%v", gaps[0])
	}
	return f.results, pick(errors.Is(f.stop, errReturned), nil, f.stop)
}

var errReturned = errors.New("returned")

type environment struct {
	*lift.Builder
	*host
	*frame
	*instance
}

func (e *environment) hook(results []Type, f func([]uint64) []uint64, args ...ir.Value) []ir.Value {
	symbol := e.Declare(func(_ term.T, args []term.T) (terms []term.T, goOn bool) {
		numbers := make([]uint64, len(args))
		for i, x := range args {
			numbers[i], _ = e.Terms.Uint(x)
		}
		for i, n := range f(numbers) {
			terms = append(terms, e.Terms.Const(results[i].Bits(), n))
		}
		return terms, e.stop == nil
	})
	var types []ir.Type
	for _, t := range results {
		types = append(types, ir.Int(t.Bits()))
	}
	return e.Builder.Call(e.Const(ir.Const{Type: lift.Target.Pointer(), Symbol: symbol}), types, args...)
}

func (e *environment) query(t Type, f func([]uint64) uint64, args ...ir.Value) ir.Value {
	return e.hook([]Type{t}, func(a []uint64) []uint64 { return []uint64{f(a)} }, args...)[0]
}

func (e *environment) do(f func([]uint64), args ...ir.Value) {
	e.hook(nil, func(a []uint64) []uint64 { f(a); return nil }, args...)
}

func (e *environment) Pages() ir.Value {
	return e.query(I32, func([]uint64) uint64 { return uint64(len(e.memory) >> PageBits) })
}

func (e *environment) Grow(pages ir.Value) ir.Value {
	return e.query(I32, func(a []uint64) uint64 {
		old, limits := uint64(len(e.memory)>>PageBits), e.module.Memories[0]
		if old+a[0] > uint64(pick(limits.Import != nil, 2, limits.Max)) {
			return 1<<32 - 1
		}
		e.memory = append(e.memory, make([]byte, a[0]<<PageBits)...)
		return old
	}, pages)
}

func (e *environment) Load(address ir.Value, bytes uint32) ir.Value {
	return e.Extract(e.query(I64, func(a []uint64) uint64 {
		var word [8]byte
		copy(word[:], e.memory[a[0]:][:bytes])
		return binary.LittleEndian.Uint64(word[:])
	}, address), 0, 8*bytes)
}

func (e *environment) Store(address, value ir.Value) {
	bytes := e.Width(value) / 8
	e.do(func(a []uint64) { copy(e.memory[a[0]:][:bytes], binary.LittleEndian.AppendUint64(nil, a[1])) }, address, value)
}

func (e *environment) Copy(to, from, length ir.Value) {
	e.do(func(a []uint64) { copy(e.memory[a[0]:][:a[2]], e.memory[a[1]:]) }, to, from, length)
}

func (e *environment) Fill(to, value, length ir.Value) {
	e.do(func(a []uint64) { copy(e.memory[a[0]:], slices.Repeat([]byte{byte(a[1])}, int(a[2]))) }, to, value, length)
}

func (e *environment) Init(segment int, to, from, length ir.Value) {
	e.do(func(a []uint64) { copy(e.memory[a[0]:][:a[2]], e.module.Data[segment].Contents[a[1]:]) }, to, from, length)
}

func (e *environment) IsDropped(segment int) ir.Value {
	return e.IsZero(e.query(I32, func([]uint64) uint64 { return pick[uint64](e.dropped[segment], 0, 1) }))
}

func (e *environment) Drop(segment int) { e.do(func([]uint64) { e.dropped[segment] = true }) }

func (e *environment) Global(index int) ir.Value {
	return e.query(e.module.Globals[index].Type, func([]uint64) uint64 { return e.globals[index] })
}

func (e *environment) SetGlobal(index int, value ir.Value) {
	e.do(func(a []uint64) { e.globals[index] = a[0] }, value)
}

func (e *environment) enter(callee *Function, args []uint64) (results []uint64) {
	if results, e.stop = e.call(closure{e.instance, callee}, args); e.stop != nil {
		return nil
	}
	return results
}

func (e *environment) Call(callee *Function, args []ir.Value) []ir.Value {
	return e.hook(callee.Results, func(a []uint64) []uint64 { return e.enter(callee, a) }, args...)
}

func (e *environment) CallIndirect(table, signature int, index ir.Value, args []ir.Value) []ir.Value {
	want := e.module.Types[signature]
	return e.hook(want.Results, func(a []uint64) []uint64 {
		if t := e.tables[table]; a[0] < uint64(len(t)) && t[a[0]] != Null && e.module.Functions[t[a[0]]].Equal(want) {
			return e.enter(e.module.Functions[t[a[0]]], a[1:])
		}
		e.stop = BadElement
		return nil
	}, append([]ir.Value{index}, args...)...)
}

func (e *environment) Reveal(ir.Value) {}

func (e *environment) Trap(why Trap) { e.do(func([]uint64) { e.stop = why }) }
