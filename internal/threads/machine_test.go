package threads

import (
	"fmt"
	"math/rand/v2"

	"pgregory.net/rapid"

	"cupel/internal/ir"
	"cupel/internal/value"
)

type opcode uint8

const (
	load opcode = iota
	write
	exchange
	fence
	compareExchange // from 0
	skipIfZero      // skips the next operation if the last read gave 0
	lock
	tryLock
	unlock // if it is held
)

const (
	places  = 3
	theLock = places
)

// op writes a value that no other does.
type op struct {
	Code  opcode
	Place int
	Order ir.Ordering
	Value uint64
}

type program [][]op

func programs(codes []opcode, mostOps int) *rapid.Generator[program] {
	orders := map[opcode][]ir.Ordering{
		load:  {ir.Relaxed, ir.Acquire, ir.Sequential},
		write: {ir.Relaxed, ir.Release, ir.Sequential},
		fence: {ir.Sequential, ir.Acquire, ir.Release, ir.AcquireRelease},
	}
	return rapid.Custom(func(t *rapid.T) program {
		// Drawn values lean to the extremes, and the shapes that matter are even.
		pick := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)).IntN
		p, used, strong := make(program, 2+pick(3)), 2+pick(4)/3, pick(3)
		for n := range mostOps {
			o := op{Code: codes[pick(len(codes))], Place: pick(used), Value: uint64(n + 1)}
			choices := orders[o.Code]
			if choices == nil {
				choices = []ir.Ordering{ir.Relaxed, ir.Acquire, ir.Release, ir.AcquireRelease, ir.Sequential}
			}
			if o.Order = choices[pick(len(choices))]; pick(3) < strong {
				o.Order = ir.Sequential
			}
			p[n%len(p)] = append(p[n%len(p)], o)
		}
		return p
	})
}

// toy runs a program. It is copied by value, but for its execution.
type toy struct {
	Execution
	program program
	memory  [places + 1]uint64
	pcs     [4]int
	reads   [4]uint64 // the values that each thread has read, a hexadecimal digit each
	holds   [4]bool
}

type outcome struct {
	reads    [4]uint64
	memory   [places + 1]uint64
	deadlock bool
}

func (o outcome) String() string { return fmt.Sprintf("%x %x %v", o.reads, o.memory, o.deadlock) }

func (m toy) latest(at Span) value.Value { return value.Int(32, m.memory[at.Block-1]) }

func start(p program, search *Search) toy {
	m := toy{Execution: New(search), program: p}
	for id := 1; id < len(p); id++ {
		for _, step := range []Step{{Kind: Create}, {Kind: Start, Child: id}} {
			m.Arrive(0, &step)
			m.Take(0, None, &Point{}, m.latest)
		}
	}
	for id := range p {
		m.arrive(id)
	}
	return m
}

func at(place int, writes bool) []Access {
	return []Access{{Span{value.Block(place + 1), 0, 4}, writes}}
}

func (m *toy) arrive(id int) {
	if m.pcs[id] >= len(m.program[id]) {
		m.Finish(id)
		return
	}
	o := m.program[id][m.pcs[id]]
	step := Step{Order: o.Order, Value: value.Int(32, o.Value)}
	switch o.Code {
	case load:
		step.Kind, step.Accesses = Load, at(o.Place, false)
	case write:
		step.Kind, step.Accesses = Store, at(o.Place, true)
	case exchange, compareExchange:
		step.Kind, step.Accesses = Open, at(o.Place, false)
	case fence:
		step.Kind = Fence
	case lock, tryLock:
		step = Step{Kind: Adjust, Order: ir.Acquire, Accesses: at(theLock, true), Waits: o.Code == lock}
	case unlock:
		if m.holds[id] {
			step = Step{Kind: Adjust, Order: ir.Release, Accesses: at(theLock, true), High: 1}
		}
	case skipIfZero:
	}
	m.Arrive(id, &step)
}

// take returns the machine after a step, unless the memory model forbids it.
func (m toy) take(id, option int, p *Point) (toy, bool) {
	m.Execution = m.Clone()
	o, step := m.program[id][m.pcs[id]], m.Next(id)
	out, seen := m.Take(id, option, p, m.latest), m.memory[o.Place]
	if out.Stale {
		seen = out.Value.Bits
	}
	switch step.Kind {
	case Load, Open:
		if m.reads[id] = m.reads[id]<<4 | seen; step.Kind == Open {
			m.Arrive(id, &Step{Kind: Close, Order: o.Order, Value: step.Value, Accesses: at(o.Place, o.Code == exchange || seen == 0)})
			return m, true
		}
	case Store, Close:
		if step.Accesses[0].Writes && !out.Stale {
			m.memory[o.Place] = o.Value
		}
	case Adjust:
		if o.Code == unlock {
			m.memory[theLock], m.holds[id] = 0, false
		} else if m.reads[id] = m.reads[id]<<4 | m.memory[theLock]; m.memory[theLock] == 0 {
			m.memory[theLock], m.holds[id] = 1, true
		}
	default:
		if o.Code == skipIfZero && m.reads[id]&15 == 0 {
			m.pcs[id]++
		}
	}
	m.pcs[id]++
	m.arrive(id)
	return m, !out.Impossible
}

// explore counts the executions with each outcome. Unreduced, it tries every thread at every step.
func explore(p program, weak, reduced bool) map[outcome]int {
	type moment struct {
		toy
		thread int
	}
	var open []toy
	search := &Search{Weak: weak, Postpone: func(p *Point) {
		if was := p.Resume.(moment); reduced {
			was.Execution = was.Clone()
			was.Sleep(was.thread, p)
			open = append(open, was.toy)
		}
	}}
	outcomes := map[outcome]int{}
	for open = []toy{start(p, search)}; len(open) > 0; {
		m, moved := open[len(open)-1], false
		open = open[:len(open)-1]
		for id := 0; id < len(p) && (!moved || !reduced); id++ {
			if m.Holder() != None && m.Holder() != id {
				continue
			}
			point := &Point{Resume: moment{m, id}}
			for _, option := range m.Options(id, m.latest) {
				next, possible := m.take(id, option, point)
				if possible && next.Holder() == id {
					next, possible = next.take(id, None, nil)
				}
				if moved = true; possible {
					open = append(open, next)
				}
			}
		}
		if !moved {
			if ending, _ := m.Conclude(m.latest); ending != Covered {
				outcomes[outcome{m.reads, m.memory, ending == Deadlocked}]++
			}
		}
	}
	return outcomes
}
