package pass

import "cupel/internal/ir"

// A local beyond these limits is cheaper to leave in memory, where a copy is one step.
const (
	maxSize   = 128
	maxSlices = 16
)

// A slice is a range of a local's bytes that becomes one variable. Each access covers whole slices.
type slice struct {
	offset, size uint64
	typ          ir.Type
	variable     int32
}

// scalarType returns the type that a Load or Store moves, or the zero Type.
func (f *function) scalarType(in *ir.Instr) ir.Type {
	if in.Op == ir.Store {
		return f.TypeOf(in.Args[1])
	}
	return in.Type
}

func (a *access) touches() bool { return a.kind == read || a.kind == write }

// onlyScalar returns the slice that every access of l loads or stores, if there is one.
func (f *function) onlyScalar(l *local) (only slice, ok bool) {
	for i := range l.accesses {
		if a := &l.accesses[i]; a.touches() {
			s := slice{offset: a.offset, size: a.size, typ: f.scalarType(a.in)}
			if s.typ.Kind == ir.Void || ok && s != only {
				return slice{}, false
			}
			only, ok = s, true
		}
	}
	return only, ok
}

// byteUse says what the accesses of a local do at one of its bytes.
type byteUse uint8

const (
	touched      byteUse = 1 << iota
	boundary             // an access starts or ends just before it
	insideScalar         // a Load or Store covers it and the byte before
	wordStart            // a pointer is likely to start here
	wordRead             // a pointer that starts here can be read with its provenance
	wordWritten          // and written
)

// divide cuts l into slices, and reports whether that can be done without losing anything.
func (f *function) divide(l *local) bool {
	if only, ok := f.onlyScalar(l); ok {
		l.slices = []slice{only}
		return true
	}
	if l.size > maxSize {
		return l.count(read)+l.count(write) == 0
	}
	var bytes [maxSize + 1]byteUse
	if !f.markAccesses(l, bytes[:]) || !f.markWords(l, bytes[:]) {
		return false
	}
	var found [maxSlices]slice
	var numberAt [maxSize]uint8
	n := 0
	for offset, use := range bytes[:l.size] {
		if use&touched == 0 {
			continue
		}
		if use&boundary != 0 {
			if n == maxSlices {
				return false
			}
			found[n].offset, numberAt[offset] = uint64(offset), uint8(n)
			n++
		}
		found[n-1].size++
	}
	for i := range l.accesses {
		if a := &l.accesses[i]; a.touches() {
			if s, t := &found[numberAt[a.offset]], f.scalarType(a.in); t.Bytes() == s.size && s.typ.Kind != ir.Pointer {
				s.typ = t
			}
		}
	}
	l.slices = append([]slice(nil), found[:n]...)
	for i := range l.slices {
		if s := &l.slices[i]; s.typ.Kind == ir.Void {
			s.typ = ir.Int(uint32(8 * s.size))
		}
	}
	return true
}

// markAccesses fails if a scalar does not fill its bytes, as the rest of them has no known value.
func (f *function) markAccesses(l *local, bytes []byteUse) bool {
	word := f.target.Pointer().Bytes()
	for i := range l.accesses {
		a := &l.accesses[i]
		if !a.touches() {
			continue
		}
		t := f.scalarType(a.in)
		if t.Bits%8 != 0 {
			return false
		}
		bytes[a.offset] |= boundary
		bytes[a.offset+a.size] |= boundary
		carries := a.in.Op == ir.Copy || t.Bytes() == word
		for k := range a.size {
			use := touched
			if k > 0 && t.Kind != ir.Void {
				use |= insideScalar
			}
			if carries && k+word <= a.size {
				use |= [...]byteUse{read: wordRead, write: wordWritten}[a.kind]
				if a.size%word == 0 && k%word == 0 {
					use |= wordStart
				}
			}
			bytes[a.offset+k] |= use
		}
	}
	return true
}

// markWords gives a slice of its own to each word that a pointer could pass through, as only a
// pointer-sized value has a provenance. It fails if an access would cut such a word. Long copies
// are also cut into words.
func (f *function) markWords(l *local, bytes []byteUse) bool {
	word := f.target.Pointer().Bytes()
	carries := func(offset uint64) bool {
		use := bytes[offset]
		return use&wordRead != 0 && use&wordWritten != 0 && (use&wordStart != 0 || offset%min(word, l.alloca.Imm) == 0)
	}
	for offset := range l.size {
		if carries(offset) {
			bytes[offset] |= boundary
			bytes[offset+word] |= boundary
		}
	}
	for offset := uint64(0); offset < l.size; offset++ {
		for k := uint64(1); k < word && carries(offset); k++ {
			if bytes[offset+k]&boundary != 0 {
				return false
			}
		}
	}
	for offset, last := uint64(0), uint64(0); offset < l.size; offset++ {
		if bytes[offset]&boundary != 0 || offset-last >= word && bytes[offset]&insideScalar == 0 {
			bytes[offset] |= boundary
			last = offset
		}
	}
	return true
}

// within returns the slices that make up a range that l's accesses name.
func (l *local) within(offset, size uint64) []slice {
	from := 0
	for l.slices[from].offset+l.slices[from].size <= offset {
		from++
	}
	to := from
	for to < len(l.slices) && l.slices[to].offset < offset+size {
		to++
	}
	return l.slices[from:to]
}
