package bitcode

import (
	"encoding/binary"
	"fmt"
)

// damage is the panic that carries a format error to the exported function that reports it.
type damage string

func (d damage) Error() string { return "invalid bitcode: " + string(d) }

func fail(format string, args ...any) { panic(damage(fmt.Sprintf(format, args...))) }

func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case damage:
		*err = r
	default:
		panic(r)
	}
}

// must passes on an error that catch has already caught.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// stream reads bits, least significant first.
type stream struct {
	data     []byte
	pos, end uint64 // in bits
}

func (s *stream) left() uint64 { return s.end - s.pos }

func (s *stream) skip(bits uint64) {
	if bits > s.left() {
		fail("it ends too soon")
	}
	s.pos += bits
}

// fixed reads up to 32 bits.
func (s *stream) fixed(width uint64) uint64 {
	at := s.pos
	s.skip(width)
	var word uint64
	if rest := s.data[at>>3:]; len(rest) >= 8 {
		word = binary.LittleEndian.Uint64(rest)
	} else {
		for i, b := range rest {
			word |= uint64(b) << (8 * i)
		}
	}
	return word >> (at & 7) & (1<<(width&63) - 1)
}

// vbr reads a number in chunks whose top bit says that another follows.
func (s *stream) vbr(width uint64) uint64 {
	more := uint64(1) << ((width - 1) & 63)
	var value uint64
	for shift := uint64(0); shift < 64; shift += width - 1 {
		chunk := s.fixed(width)
		value |= chunk & (more - 1) << shift
		if chunk&more == 0 {
			return value
		}
	}
	fail("a number has more than 64 bits")
	return 0
}

// count reads the length of a list whose items take at least a bit each.
func (s *stream) count() uint64 {
	n := s.vbr(6)
	if n > s.left() {
		fail("it ends too soon")
	}
	return n
}

func (s *stream) alignToWord() { s.skip(-s.pos & 31) }

func (s *stream) blob() []byte {
	size := s.count()
	s.alignToWord()
	start := s.pos / 8
	s.skip(size * 8)
	s.alignToWord()
	return s.data[start : start+size]
}
