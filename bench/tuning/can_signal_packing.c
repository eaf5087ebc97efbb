// Packing a signal into a CAN frame of SIZE bytes, a byte at a time and in either byte order:
// reading it back bit by bit gives the value, and no bit outside the signal changes.
// expect: verified
// large: -DSIZE=80
#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 8
#endif

unsigned char nondet_uchar(void);
unsigned short nondet_ushort(void);
unsigned nondet_uint(void);
bool nondet_bool(void);

struct signal { unsigned start, width; bool big_endian; }; // start is the least significant bit

static unsigned byte_of(struct signal s, unsigned bit) { return s.big_endian ? SIZE - 1 - bit / 8 : bit / 8; }

static void pack(uint8_t *frame, struct signal s, uint32_t value) {
  for (unsigned bit = s.start, left = s.width, bytes = 0; left > 0 && bytes < 5; bytes++) {
    unsigned shift = bit % 8, count = left < 8 - shift ? left : 8 - shift;
    unsigned mask = ((1u << count) - 1) << shift;
    uint8_t *byte = &frame[byte_of(s, bit)];
    *byte = (uint8_t)((*byte & ~mask) | (value << shift & mask));
    value >>= count;
    bit += count;
    left -= count;
  }
}

static uint32_t bit_at(const uint8_t *frame, struct signal s, unsigned bit) {
  return frame[byte_of(s, bit)] >> bit % 8 & 1;
}

static uint32_t unpack(const uint8_t *frame, struct signal s) {
  uint32_t value = 0;
  for (unsigned i = 0; i < s.width; i++) value |= bit_at(frame, s, s.start + i) << i;
  return value;
}

int main(void) {
  uint8_t before[SIZE], frame[SIZE];
  for (int i = 0; i < SIZE; i++) before[i] = frame[i] = nondet_uchar();
  struct signal s;
  s.big_endian = nondet_bool();
  s.width = 1 + nondet_uchar() % 32;
  s.start = nondet_ushort();
  __CPROVER_assume(s.start + s.width <= 8 * SIZE);
  uint32_t value = nondet_uint() >> (32 - s.width);
  pack(frame, s, value);
  assert(unpack(frame, s) == value);
  unsigned other = nondet_ushort();
  __CPROVER_assume(other < 8 * SIZE);
  if (other < s.start || other >= s.start + s.width) assert(bit_at(frame, s, other) == bit_at(before, s, other));
  return 0;
}
