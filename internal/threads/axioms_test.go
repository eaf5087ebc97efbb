package threads

import (
	"slices"

	"cupel/internal/ir"
)

// This is RC11 as its paper states it, over whole graphs, with C++20's release sequences.

// relation has a row of bits for each event.
type relation [16]uint16

func where(n int, holds func(a, b int) bool) (r relation) {
	for a := range n {
		for b := range n {
			if holds(a, b) {
				r[a] |= 1 << b
			}
		}
	}
	return r
}

func union(all ...relation) (r relation) {
	for _, other := range all {
		for a := range r {
			r[a] |= other[a]
		}
	}
	return r
}

func (r relation) and(other relation) relation {
	for a := range r {
		r[a] &= other[a]
	}
	return r
}

func (r relation) then(others ...relation) relation {
	for _, other := range others {
		var joined relation
		for a := range r {
			for b := 0; r[a]>>b != 0; b++ {
				joined[a] |= other[b] * (r[a] >> b & 1)
			}
		}
		r = joined
	}
	return r
}

func (r relation) plus() relation {
	for before := (relation{}); r != before; r = union(r, r.then(r)) {
		before = r
	}
	return r
}

// action is a read, a write or a fence. An exchange is a read and then a write.
type action struct {
	op
	thread  int
	updates bool
}

type graph struct {
	actions []action
	from    []int // the write that each read takes, or -1 for the first value
	order   [places][]int
}

func (g *graph) isConsistent() bool {
	n, as := len(g.actions), g.actions
	only := func(holds func(action) bool) relation {
		return where(n, func(a, b int) bool { return a == b && holds(as[a]) })
	}
	rank := func(write int) int { return slices.Index(g.order[as[write].Place], write) }
	id := only(func(action) bool { return true })
	loc := where(n, func(a, b int) bool { return as[a].Code != fence && as[b].Code != fence && as[a].Place == as[b].Place })
	sb := where(n, func(a, b int) bool { return as[a].thread == as[b].thread && a < b })
	apart := sb.and(where(n, func(a, b int) bool { return loc[a]>>b&1 == 0 }))
	rmw := where(n, func(a, b int) bool { return as[a].updates && as[a].Code == load && b == a+1 })
	rf := where(n, func(a, b int) bool { return as[b].Code == load && g.from[b] == a })
	mo := loc.and(where(n, func(a, b int) bool { return as[a].Code == write && as[b].Code == write && rank(a) < rank(b) }))
	rb := loc.and(where(n, func(a, b int) bool {
		return as[a].Code == load && as[b].Code == write && (g.from[a] < 0 || rank(g.from[a]) < rank(b))
	}))
	eco := union(rf, mo, rb).plus()

	fences := only(func(a action) bool { return a.Code == fence })
	releases := only(func(a action) bool { return a.Code != load && a.Order&ir.Release != 0 })
	acquires := only(func(a action) bool { return a.Code != write && a.Order&ir.Acquire != 0 })
	sw := releases.then(union(id, fences.then(sb)), union(id, rf.then(rmw).plus()), rf, union(id, sb.then(fences)), acquires)
	hb := union(sb, sw).plus()

	sc := only(func(a action) bool { return a.Order == ir.Sequential })
	scFences, scb := sc.and(fences), union(sb, apart.then(hb, apart), hb.and(loc), mo, rb)
	psc := union(
		union(sc, scFences.then(hb)).then(scb, union(sc, hb.then(scFences))),
		scFences.then(union(hb, hb.then(eco, hb)), scFences))

	cycles := union(hb.then(union(id, eco)), psc.plus(), union(sb, rf).plus())
	return union(cycles.and(id), rmw.and(rb.then(mo))) == relation{}
}

// allowed counts the consistent graphs of a program of loads, stores, exchanges and fences.
func allowed(p program) map[outcome]int {
	var g graph
	for thread, ops := range p {
		for _, o := range ops {
			a := action{o, thread, o.Code == exchange}
			if a.updates {
				a.Code = load
				g.actions = append(g.actions, a)
				a.Code = write
			}
			g.actions = append(g.actions, a)
		}
	}
	g.from = make([]int, len(g.actions))
	outcomes := map[outcome]int{}
	g.complete(0, func() {
		if g.isConsistent() {
			outcomes[g.outcome()]++
		}
	})
	return outcomes
}

// complete makes every choice for the actions from i on.
func (g *graph) complete(i int, visit func()) {
	if i == len(g.actions) {
		visit()
		return
	}
	switch a := g.actions[i]; a.Code {
	case write:
		before := g.order[a.Place]
		for at := range len(before) + 1 {
			g.order[a.Place] = slices.Insert(slices.Clone(before), at, i)
			g.complete(i+1, visit)
		}
		g.order[a.Place] = before
	case load:
		for source := -1; source < len(g.actions); source++ {
			if source < 0 || g.actions[source].Code == write && g.actions[source].Place == a.Place && (source < i || g.actions[source].thread != a.thread) {
				g.from[i] = source
				g.complete(i+1, visit)
			}
		}
	default:
		g.complete(i+1, visit)
	}
}

func (g *graph) outcome() (o outcome) {
	for i, a := range g.actions {
		if a.Code != load {
			continue
		}
		if o.reads[a.thread] <<= 4; g.from[i] >= 0 {
			o.reads[a.thread] |= g.actions[g.from[i]].Value
		}
	}
	for place, writes := range g.order {
		if len(writes) > 0 {
			o.memory[place] = g.actions[writes[len(writes)-1]].Value
		}
	}
	return o
}
