package wasm

import (
	"fmt"
	"unicode/utf8"
)

// malformed is panicked with to end decoding from however deep.
type malformed struct{ error }

// reader reads a range of the file. Its data starts where the file does, so at is a file offset.
type reader struct {
	data []byte
	at   int
}

func (r *reader) require(holds bool, format string, args ...any) {
	if !holds {
		panic(malformed{fmt.Errorf("%s, at offset %#x", fmt.Sprintf(format, args...), r.at)})
	}
}

func (r *reader) left() int { return len(r.data) - r.at }

func (r *reader) bytes(n uint32) []byte {
	r.require(uint64(n) <= uint64(r.left()), "it is cut short")
	r.at += int(n)
	return r.data[r.at-int(n) : r.at]
}

func (r *reader) byte() byte { return r.bytes(1)[0] }

// sized returns a reader of the range that follows its own length, and skips that.
func (r *reader) sized() *reader {
	size := len(r.bytes(r.u32()))
	return &reader{r.data[:r.at], r.at - size}
}

// leb reads a LEB128 number of the given width. A signed one is extended to 64 bits.
func (r *reader) leb(bits uint, signed bool) (n uint64) {
	for shift := uint(0); ; shift += 7 {
		b := r.byte()
		n |= uint64(b&0x7f) << shift
		if spare := bits - shift; spare <= 7 {
			r.require(b < 0x80, "an integer has too many bytes")
			r.require(!signed && b>>spare == 0 || signed && (b>>(spare-1) == 0 || b>>(spare-1) == 0x7f>>(spare-1)), "an integer is too large")
		}
		if b < 0x80 {
			if signed && b&0x40 != 0 {
				n |= ^uint64(0) << (shift + 7)
			}
			return n
		}
	}
}

func (r *reader) u32() uint32 { return uint32(r.leb(32, false)) }

func (r *reader) littleEndian(size uint32) (n uint64) {
	for i, b := range r.bytes(size) {
		n |= uint64(b) << (8 * i)
	}
	return n
}

// count reads the length of a vector, each element of which takes at least a byte.
func (r *reader) count() int {
	n := r.u32()
	r.require(uint64(n) <= uint64(r.left()), "it is cut short")
	return int(n)
}

func (r *reader) index(what string, limit int) int {
	i := r.u32()
	r.require(uint64(i) < uint64(limit), "there is no %s %d", what, i)
	return int(i)
}

func (r *reader) name() string {
	text := r.bytes(r.u32())
	r.require(utf8.Valid(text), "a name is not UTF-8")
	return string(text)
}

func (r *reader) valueType() Type {
	t := Type(r.byte())
	r.require(t != anyType && typeNames[t] != "", "%#x is not a value type", byte(t))
	return t
}

func (r *reader) flag() bool {
	b := r.byte()
	r.require(b <= 1, "the flag %#x is neither 0 nor 1, so it is damaged or needs a feature that Cupel lacks", b)
	return b == 1
}

func vector[T any](r *reader, element func() T) []T {
	list := make([]T, r.count())
	for i := range list {
		list[i] = element()
	}
	return list
}
