package bitcode

import "math/big"

// record is a code and its fields, which are taken in order.
type record struct {
	code   uint64
	fields []uint64
	taken  int
	bytes  []byte // the blob, if there is one
}

func (r *record) field(i int) uint64 {
	if i >= len(r.fields) {
		fail("a record of code %d is too short", r.code)
	}
	return r.fields[i]
}

func (r *record) remaining() int { return len(r.fields) - r.taken }

func (r *record) take() uint64 {
	r.taken++
	return r.field(r.taken - 1)
}

// optional takes a field that writers leave off when it is zero.
func (r *record) optional() uint64 {
	if r.remaining() == 0 {
		return 0
	}
	return r.take()
}

func (r *record) takeList(n uint64) []uint64 {
	if n > uint64(r.remaining()) {
		fail("a record of code %d is too short", r.code)
	}
	r.taken += int(n)
	return r.fields[r.taken-int(n) : r.taken]
}

func (r *record) rest() []uint64 { return r.takeList(uint64(r.remaining())) }

// takeAlign takes an alignment, which is 0 if the record states none.
func (r *record) takeAlign() uint64 { return alignment(r.take()) }

func alignment(logPlusOne uint64) uint64 {
	if logPlusOne > 33 {
		fail("an alignment is too large")
	}
	return 1 << logPlusOne >> 1
}

// takeRange takes a range of integers of the given width.
func (r *record) takeRange(bits uint64) Range {
	lowWords, highWords := uint64(1), uint64(1)
	if bits > 64 {
		both := r.take()
		lowWords, highWords = both&(1<<32-1), both>>32
	}
	return Range{wideInteger(r.takeList(lowWords)), wideInteger(r.takeList(highWords))}
}

// Signed decodes a field that holds its sign in its lowest bit.
func Signed(field uint64) int64 {
	switch {
	case field&1 == 0:
		return int64(field >> 1)
	case field == 1:
		return -1 << 63
	default:
		return -int64(field >> 1)
	}
}

func wideInteger(fields []uint64) *big.Int {
	words := make([]uint64, len(fields))
	for i, f := range fields {
		words[i] = uint64(Signed(f))
	}
	return fromWords(words...)
}

// fromWords joins words, the least significant first.
func fromWords(words ...uint64) *big.Int {
	bytes := make([]byte, 8*len(words))
	for i := range bytes {
		bytes[len(bytes)-1-i] = byte(words[i/8] >> (i % 8 * 8))
	}
	return new(big.Int).SetBytes(bytes)
}

func text(fields []uint64) string {
	bytes := make([]byte, len(fields))
	for i, f := range fields {
		bytes[i] = byte(f)
	}
	return string(bytes)
}

// item returns list[i], where i comes from the file.
func item[T any](list []T, i uint64, what string) *T {
	if i >= uint64(len(list)) {
		fail("there is no %s %d", what, i)
	}
	return &list[i]
}
