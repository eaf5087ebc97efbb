package threads

import (
	"slices"

	"cupel/internal/ir"
	"cupel/internal/term"
	"cupel/internal/value"
)

// Class says what protects an access.
type Class uint8

// The classes.
const (
	Plain     Class = iota
	Sectioned       // plain, but in an atomic section
	Ordered         // a step that is sequentially consistent
	Weak            // any other atomic access
)

// Record is an access, as the search for races remembers it. Its span holds every byte that it may touch.
type Record struct {
	Access
	Class  Class
	Thread int
	Time   int32 // a thread that knows of this many of Thread's steps comes after it
	By     *ir.Instr

	Guard        term.T // when it happens
	Offset, Size term.T // None if the span is exact
	Note         int32  // the machine's own
}

// Unordered calls visit with each access that may conflict with r and does not happen before it.
func (x *Execution) Unordered(r *Record, visit func(earlier *Record)) {
	records, happened := x.blocks.get(r.Block).records, x.threads[r.Thread].happened
	for i := range records {
		if earlier := &records[i]; earlier.Thread != r.Thread && happened.at(earlier.Thread) < earlier.Time && r.conflicts(earlier.Access) {
			visit(earlier)
		}
	}
}

// Touch is told each access as it is made. A section that an assumption undoes leaves no records,
// so it is tried again after whatever it would have raced with.
func (x *Execution) Touch(r *Record) {
	if r.Class == Sectioned && !slices.Contains(x.point.plain, r.Access) {
		x.point.plain = append(x.point.plain, r.Access)
	}
	for id, t := range x.threads {
		if p := t.asleep; p != nil && t.next != nil && t.next.Kind == Begin &&
			(slices.ContainsFunc(p.plain, r.conflicts) || r.Class < Ordered && slices.ContainsFunc(p.accesses, r.conflicts)) {
			x.edit(id).asleep = nil
		}
	}
}

// Remember adds the records of one block. Those whose guard is certain replace any that they imply.
func (x *Execution) Remember(block value.Block, records []Record, certain term.T) {
	h := x.blocks.get(block)
	kept := make([]Record, 0, len(h.records)+len(records))
	for _, old := range h.records {
		if !slices.ContainsFunc(records, func(r Record) bool { return r.Guard == certain && r.isLike(&old) && r.covers(old.Span) }) {
			kept = append(kept, old)
		}
	}
	h.records = append(kept, records...)
	x.blocks = x.blocks.with(block, h)
}

func (r *Record) isLike(other *Record) bool {
	return r.Thread == other.Thread && r.By == other.By && r.Writes == other.Writes && r.Class == other.Class && r.Offset == term.None
}

// Extend adds r to the records of a block, as a part of one of the last few if it can.
func Extend(records []Record, r *Record) []Record {
	const recent = 16
	for i := len(records) - 1; i >= max(len(records)-recent, 0); i-- {
		old := &records[i]
		if r.isLike(old) && old.Offset == term.None && r.Guard == old.Guard && r.Time == old.Time && r.First <= old.End && old.First <= r.End {
			old.First, old.End = min(old.First, r.First), max(old.End, r.End)
			return records
		}
	}
	return append(records, *r)
}
