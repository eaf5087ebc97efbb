package bitcode

import "slices"

// Block identifiers.
const (
	blockInfo            = 0
	blockModule          = 8
	blockAttributes      = 9
	blockAttributeGroups = 10
	blockConstants       = 11
	blockFunction        = 12
	blockValueNames      = 14
	blockMetadata        = 15
	blockAttachments     = 16
	blockTypes           = 17
	blockBundleTags      = 21
	blockAttachmentKinds = 22
	blockStringTable     = 23
)

// The entries that every block may hold. Higher numbers are abbreviated records.
const (
	entryEnd = iota
	entryBlock
	entryAbbreviation
	entryRecord
	entryAbbreviated
)

// How an abbreviation encodes a field.
const (
	encodedLiteral = iota
	encodedFixed
	encodedVBR
	encodedArray
	encodedChar6
	encodedBlob
)

const char6 = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"

type encoding struct{ kind, value uint64 }

// abbreviation is the layout of a record: its code, then its fields.
type abbreviation []encoding

// block is a cursor in a block. A copy of one that has not been read is an independent cursor.
// The zero block is empty.
type block struct {
	stream
	id            uint64
	entryWidth    uint64
	abbreviations []abbreviation
	shared        map[uint64][]abbreviation // by block identifier

	// The latest entry, overwritten by the next.
	record
	start uint64
	child *block // set if the entry is a block, which has been stepped over
}

// next reads the next record or nested block, and reports whether there was one.
func (b *block) next() bool {
	for b.entryWidth != 0 {
		b.start, b.child = b.pos, nil
		switch entry := b.fixed(b.entryWidth); entry {
		case entryEnd:
			return false
		case entryBlock:
			b.child = b.readChild()
			return true
		case entryAbbreviation:
			b.defineAbbreviation()
		default:
			b.readRecord(entry)
			return true
		}
	}
	return false
}

// nextRecord is next, ignoring nested blocks.
func (b *block) nextRecord() bool {
	for b.next() {
		if b.child == nil {
			return true
		}
	}
	return false
}

// recordAt reads the record that starts at a position. It leaves b as it is.
func (b *block) recordAt(pos uint64) record {
	if pos > b.end {
		fail("a record lies outside its block")
	}
	c := block{stream: stream{b.data, pos, b.end}, abbreviations: b.abbreviations}
	entry := c.fixed(b.entryWidth)
	if entry < entryRecord {
		fail("an index does not point to a record")
	}
	c.readRecord(entry)
	return c.record
}

func (b *block) readChild() *block {
	id, width := b.vbr(8), b.vbr(4)
	if width < 2 || width > 32 {
		fail("a block has entries of %d bits", width)
	}
	b.alignToWord()
	size := b.fixed(32) * 32
	start := b.pos
	b.skip(size)
	return &block{
		stream: stream{b.data, start, b.pos}, id: id, entryWidth: width,
		abbreviations: slices.Clip(b.shared[id]), shared: b.shared,
	}
}

func (b *block) defineAbbreviation() {
	// A literal field takes no room in a record, so many of them would make reading quadratic.
	const mostFields = 256
	n := b.vbr(5)
	if n == 0 || n > mostFields {
		fail("an abbreviation has %d fields", n)
	}
	a := make(abbreviation, n)
	for i := range a {
		a[i] = b.readEncoding()
	}
	for i, e := range a {
		if e.kind == encodedArray && (i != len(a)-2 || a[i+1].kind == encodedLiteral) {
			fail("an abbreviation has a bad array")
		}
	}
	if b.id != blockInfo {
		b.abbreviations = append(b.abbreviations, a)
		return
	}
	target := b.field(0) // the latest record says which block is being described
	b.shared[target] = append(b.shared[target], a)
}

func (b *block) readEncoding() encoding {
	if b.fixed(1) == 1 {
		return encoding{encodedLiteral, b.vbr(8)}
	}
	switch kind := b.fixed(3); kind {
	case encodedFixed, encodedVBR:
		width := b.vbr(5)
		if width == 0 {
			return encoding{encodedLiteral, 0}
		}
		if width > 32 || kind == encodedVBR && width == 1 {
			fail("an abbreviation has a field of %d bits", width)
		}
		return encoding{kind, width}
	case encodedArray, encodedChar6, encodedBlob:
		return encoding{kind: kind}
	default:
		fail("an abbreviation has the unknown encoding %d", kind)
		return encoding{}
	}
}

func (b *block) readRecord(entry uint64) {
	b.fields, b.taken, b.bytes = b.fields[:0], 0, nil
	if entry == entryRecord {
		b.code = b.vbr(6)
		b.readList(encoding{encodedVBR, 6})
		return
	}
	if entry-entryAbbreviated >= uint64(len(b.abbreviations)) {
		fail("a record uses an undefined abbreviation")
	}
	a := b.abbreviations[entry-entryAbbreviated]
	b.code = b.readScalar(a[0])
	for _, e := range a[1:] {
		switch e.kind {
		case encodedArray:
			b.readList(a[len(a)-1])
			return
		case encodedBlob:
			b.bytes = b.blob()
		default:
			b.fields = append(b.fields, b.readScalar(e))
		}
	}
}

func (b *block) readList(e encoding) {
	n := b.count()
	b.fields = slices.Grow(b.fields, int(n))
	for range n {
		b.fields = append(b.fields, b.readScalar(e))
	}
}

func (b *block) readScalar(e encoding) uint64 {
	switch e.kind {
	case encodedLiteral:
		return e.value
	case encodedFixed:
		return b.fixed(e.value)
	case encodedVBR:
		return b.vbr(e.value)
	case encodedChar6:
		return uint64(char6[b.fixed(6)])
	default:
		fail("an abbreviation nests lists")
		return 0
	}
}
