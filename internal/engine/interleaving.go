package engine

import (
	"fmt"
	"slices"
	"strings"

	"cupel/internal/memory"
	"cupel/internal/term"
	"cupel/internal/threads"
	"cupel/internal/value"
)

// Turn is something that one thread did in a counterexample. Threads are numbered as they are made.
type Turn struct {
	Thread int
	Action string // empty where the call that made the step says enough
	Stack  []Frame
}

// interleaving is what a replay notes of threads.
type interleaving struct {
	turns    []Turn
	accesses []pastAccess
}

type pastAccess struct {
	stack []place
	after int // how many turns had been noted
}

// replayThreads takes the turns of the counterexample in hand.
func (m *machine) replayThreads(spawner *state) {
	var turns []*played
	for p := m.schedule; p != nil && p.previous != nil; p = p.previous {
		turns = append(turns, p)
	}
	if turns == nil {
		return
	}
	r, last := m.replay, turns[0]
	m.memory.Visit(last.branch)
	same := *last.rules
	same.Postpone = func(*threads.Point) {}
	worlds := []*world{m.firstWorld(spawner, &same)}
	for _, p := range slices.Backward(turns) {
		if len(worlds) == 0 || worlds[0].Next(p.thread) == nil {
			break
		}
		r.nextChoice, r.lastBlock = p.firstChoice, p.branch.First()-1
		worlds = m.play(task{worlds[0], p.thread, p.option, &threads.Point{}})
	}
	// The search does not follow a branch that is sure to fail, though there may be steps on it.
	for len(worlds) > 0 && r.failure == nil {
		options := worlds[0].Options(last.thread, m.latestIn(&worlds[0].heap))
		if options == nil {
			break
		}
		worlds = m.play(task{worlds[0], last.thread, options[0], &threads.Point{}})
	}
	if f := r.failure; f != nil {
		if f.Interleaving = r.turns; m.turn.last.option != forEver {
			f.Interleaving = append(r.turns, Turn{m.turn.thread, "fails", f.Stack})
		}
	}
	m.leaveThreads()
}

// recordTurn notes the step that the running state is about to take.
func (m *machine) recordTurn() {
	now, action := m.turn, ""
	step := now.step
	switch step.Kind {
	case threads.Local, threads.Create, threads.Enqueue, threads.Exit:
		return
	case threads.Open, threads.Load:
		at := step.Accesses[0].Span
		seen, age := m.latestIn(&m.running.heap)(at), ""
		if now.outcome.Stale {
			seen, age = now.outcome.Value, ", which is stale"
		}
		action = fmt.Sprintf("reads %s from %s%s", m.valueText(seen), m.placeText(at), age)
	case threads.Store, threads.Close:
		if !step.Accesses[0].Writes {
			return
		}
		if action = fmt.Sprintf("writes %s to %s", m.valueText(step.Value), m.placeText(step.Accesses[0].Span)); now.outcome.Stale {
			action += ", behind a write above"
		}
	case threads.Racy:
		var parts []string
		for _, a := range step.Accesses {
			parts = append(parts, map[bool]string{false: "reads ", true: "writes "}[a.Writes]+m.placeText(a.Span))
		}
		action = strings.Join(parts, ", ")
	case threads.Start:
		action = fmt.Sprint("starts thread ", step.Child)
	case threads.Fence:
		action = "fence, " + step.Order.String()
	case threads.Adjust, threads.Park, threads.Wake, threads.Begin, threads.End:
	}
	m.replay.turns = append(m.replay.turns, Turn{now.thread, action, m.frames(m.stack())})
}

func (m *machine) valueText(v value.Value) string {
	if block, offset := m.memory.BlockOf(v, m.replay.Holds); block != 0 {
		return "the address of " + m.placeText(threads.Span{Block: block, First: m.replay.Uint(offset)})
	}
	return m.number(v, v.Size() > 8)
}

func (m *machine) placeText(at threads.Span) string {
	variable := m.variableAt(at.Block)
	var part Input
	if size := at.End - at.First; at.End <= at.First || at.End == farthest {
		part.Name = variable.Name
	} else {
		part.placeIn(variable, at.First, size)
	}
	switch {
	case part.Name != "":
		return "`" + part.Name + "`"
	case at.First == 0:
		return m.describeBlock(at.Block).Description
	default:
		return fmt.Sprintf("offset %d of %s", at.First, m.describeBlock(at.Block).Description)
	}
}

func (m *machine) recordAccess() int32 {
	m.replay.accesses = append(m.replay.accesses, pastAccess{m.stack(), len(m.replay.turns)})
	return int32(len(m.replay.accesses) - 1)
}

func (m *machine) explainRace(r, earlier *threads.Record, u use) {
	verb := func(r *threads.Record) string { return map[bool]string{false: "reads", true: "writes"}[r.Writes] }
	at, does, other := r.Span, verb(r), m.frames(m.replay.accesses[earlier.Note].stack)
	if r.Offset != term.None {
		at.First = m.replay.Uint(r.Offset)
		at.End = at.First + m.replay.Uint(r.Size)
	}
	if u.action == memory.Freeing {
		does = "ends"
	}
	m.explain("%s %s %s while %s %s it", ThreadName(r.Thread), does, m.placeText(at), ThreadName(earlier.Thread), verb(earlier))
	m.replay.failure.Rival = other
	if earlier.Class < threads.Ordered {
		shown := Turn{earlier.Thread, verb(earlier) + " " + m.placeText(at), other}
		m.replay.turns = slices.Insert(m.replay.turns, m.replay.accesses[earlier.Note].after, shown)
	}
}

// ThreadName is what reports call a thread.
func ThreadName(thread int) string {
	if thread == 0 {
		return "the main thread"
	}
	return fmt.Sprint("thread ", thread)
}

func (m *machine) explainDeadlock() {
	if m.turn == nil {
		m.explain("the only thread waits for ever")
		return
	}
	running, names := m.running, []string(nil)
	for id, at := range m.turn.stops {
		if at != nil {
			m.running, names = at.state, append(names, ThreadName(id))
			m.replay.turns = append(m.replay.turns, Turn{id, "waits for ever", m.frames(m.stack())})
		}
	}
	m.running = running
	if last := len(names) - 1; last == 0 {
		m.explain("%s waits for ever", names[0])
	} else {
		m.explain("%s and %s wait for ever", strings.Join(names[:last], ", "), names[last])
	}
}
