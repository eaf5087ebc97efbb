package equivalence

import (
	"fmt"
	"slices"

	"cupel/internal/engine"
	"cupel/internal/front/lift"
	"cupel/internal/term"
)

// access is a load or store that the machine code makes.
type access struct {
	path, world, sp term.T
	address, length term.T
	stores          bool
	where           func() string
}

// home returns the area that an address is computed from, if there is just one. It is only a
// guess, as the access is then obliged to lie within it.
func (p *prover) home(address term.T) *area {
	a, ok := p.homes[address]
	if ok {
		return a
	}
	var operands []term.T
	switch n := p.t.Node(address); n.Op {
	case term.Add, term.Or, term.And, term.Concat:
		operands = []term.T{n.A, n.B}
	case term.Sub, term.Extract:
		operands = []term.T{n.A}
	case term.Ite:
		operands = []term.T{n.B, n.C}
	}
	for _, x := range operands {
		if other := p.home(x); a == nil || other == p.linear {
			a = other
		}
	}
	p.homes[address] = a
	return a
}

func (p *prover) baseIn(world term.T, a *area) term.T {
	if a == p.linear {
		return p.memoryBase(p.epoch(world))
	}
	return p.base(a)
}

// offsetFrom is address - base. It keeps the shape of the rest of the sum, which is the shape that
// the bounds check and the WebAssembly side have.
func (p *prover) offsetFrom(base term.T, a *area, address term.T) term.T {
	t, n := p.t, p.t.Node(address)
	switch {
	case address == base:
	case n.Op == term.Add && p.home(n.A) == nil && p.home(n.B) == a:
		return t.Add(n.A, p.offsetFrom(base, a, n.B))
	case (n.Op == term.Add || n.Op == term.Sub) && p.home(n.A) == a && p.home(n.B) == nil:
		return t.Binary(n.Op, p.offsetFrom(base, a, n.A), n.B)
	}
	return t.Sub(address, base)
}

// locate returns the area of an access and its offset there, and obliges it to be allowed.
func (p *prover) locate(c access) (*area, term.T) {
	t, a := p.t, p.home(c.address)
	if a == nil {
		a = p.areaOfNumber(c)
	}
	at := p.offsetFrom(p.baseIn(c.world, a), a, c.address)
	if a.kind == linearArea || a.kind == tableArea {
		at = p.share(c.path, at, lift.Operand)
	} else if a.kind != constantArea {
		at = p.asConstant(c.path, at)
	}
	empty := t.IsZero(c.length)
	outside := t.Not(t.Or(empty, p.contains(a, c, at)))
	if why := p.lacksSemantics(a, c, at); why != "" {
		p.run.giveUp(t.And(c.path, t.Not(empty)), why+c.where())
		return a, at
	}
	if offset, known := t.Uint(at); a.kind == constantArea && !p.image.Linked {
		p.avoidRelocations(a, c, at, uint32(offset), known)
	}
	p.run.oblige(t.And(c.path, outside), Access, func() string { return p.explainAccess(a, c, at) })
	return a, at
}

// areaOfNumber places an address that is a plain number, as all are in a replay.
func (p *prover) areaOfNumber(c access) *area {
	if p.replay == nil && !p.image.Linked {
		return p.linear
	}
	const near = 1 << 17
	models := p.witnesses(c.path)
	for _, a := range p.areas {
		if a != p.linear && len(models) > 0 && (a.section != nil || p.replay != nil) {
			at := uint32(models[0].Uint(p.t.Sub(c.address, p.base(a))))
			if at < a.size || a.section == nil && at+near < 2*near {
				return a
			}
		}
	}
	return p.linear
}

func (p *prover) contains(a *area, c access, at term.T) term.T {
	t := p.t
	within := func(at, size term.T) term.T {
		return t.And(t.Not(t.Binary(term.UAddOverflow, at, c.length)), t.ULessEq(t.Add(at, c.length), size))
	}
	switch a.kind {
	case linearArea:
		return t.Or(within(at, p.memorySize(p.epoch(c.world))), t.And(term.Bool(!c.stores), within(at, p.word(p.tableBytes))))
	case frameArea:
		low, high := p.asConstant(c.path, t.Sub(c.sp, p.base(a))), p.word(uint32(p.convention.stackBytes))
		return t.And(t.SLessEq(low, high), within(t.Sub(at, low), t.Sub(high, low)))
	case resultArea:
		return within(at, p.word(uint32(p.convention.resultBytes)))
	case tableArea:
		return t.And(term.Bool(!c.stores), within(at, t.Mul(p.tableLength(a), p.word(elementBytes))))
	case constantArea:
		return t.And(term.Bool(!c.stores), within(at, p.word(a.size)))
	}
	offset, _ := t.Uint(at)
	length, _ := t.Uint(c.length)
	for word := offset &^ 3; word < offset+length; word += 4 {
		if cell, ok := a.cells[uint32(word)]; !ok || c.stores && cell.kind != mutableCell {
			return term.False
		}
	}
	return term.True
}

func (p *prover) lacksSemantics(a *area, c access, at term.T) string {
	switch placed := p.t.IsConst(at) && p.t.IsConst(c.length); {
	case a.kind == foreignArea && (!placed || p.contains(a, c, at) == term.False):
		return "an access to " + a.name + ", which the ABI gives no meaning,"
	case a.kind == recordArea && !placed:
		return "an access at a computed place in " + a.name
	default:
		return ""
	}
}

func (p *prover) explainAccess(a *area, c access, at term.T) string {
	verb := map[bool]string{false: "reads", true: "writes"}[c.stores]
	what := fmt.Sprintf("the code %s %d bytes at offset ", verb, p.number(c.length))
	switch a.kind {
	case linearArea:
		return fmt.Sprintf("%s%#x of the linear memory, which has %#x,%s", what, p.number(at), p.number(p.memorySize(p.epoch(c.world))), c.where())
	case frameArea:
		return fmt.Sprintf("%s%d from sp on entry, outside its frame and arguments,%s", what, int32(p.number(at)), c.where())
	default:
		return fmt.Sprintf("%s%d of %s, which it may not,%s", what, int32(p.number(at)), a.name, c.where())
	}
}

// avoidRelocations gives up on reading what only the linker knows.
func (p *prover) avoidRelocations(a *area, c access, at term.T, offset uint32, known bool) {
	t, touched := p.t, term.False
	for _, place := range a.section.Relocated() {
		if !known || place+4 > offset {
			touched = t.Or(touched, t.Or(t.ULess(t.Sub(at, p.word(place)), p.word(4)), t.ULess(t.Sub(p.word(place), at), c.length)))
		}
	}
	p.run.giveUp(t.And(c.path, touched), "a read of relocated data in "+a.name+c.where())
}

// eachTarget splits an access whose address is a choice between areas.
func (p *prover) eachTarget(c access, visit func(access) term.T) term.T {
	n, step := p.t.Node(c.address), p.word(0)
	if n.Op == term.Add && p.t.IsConst(n.B) {
		n, step = p.t.Node(n.A), n.B
	}
	if n.Op != term.Ite || p.home(n.B) == p.home(n.C) && p.home(n.B) != p.record {
		return visit(c)
	}
	then, otherwise := c, c
	then.path, then.address = p.t.And(c.path, n.A), p.t.Add(n.B, step)
	otherwise.path, otherwise.address = p.t.And(c.path, p.t.Not(n.A)), p.t.Add(n.C, step)
	return p.t.Ite(n.A, p.eachTarget(then, visit), p.eachTarget(otherwise, visit))
}

// noteWritten keeps the list of the words that an invariant has to speak of.
func (p *prover) noteWritten(a *area, at, length term.T) {
	const most = 1 << 12
	offset, known := p.t.Uint(at)
	bytes, sized := p.t.Uint(length)
	if a == p.linear {
		return
	}
	if !known || !sized || bytes > most {
		p.isWild = true
		return
	}
	for word := offset &^ 3; word < offset+bytes; word += 4 {
		if s := (spot{a, uint32(word)}); !slices.Contains(p.written, s) {
			p.written = append(p.written, s)
		}
	}
}

func (r *run) giveUp(reached term.T, what string) {
	if reached != term.False {
		r.gaps = append(r.gaps, engine.Shortfall{Gap: engine.Gap{Cause: engine.Unmodelled, Detail: what}, Reached: reached})
	}
}
