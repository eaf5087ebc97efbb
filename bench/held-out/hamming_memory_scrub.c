// An extended Hamming code on a line of SIZE bits: scrubbing repairs any one flipped bit, and
// reports any two.
// expect: verified
// large: -DSIZE=240
#include <assert.h>
#include <stdint.h>
#include <string.h>

#ifndef SIZE
#define SIZE 24
#endif

unsigned char nondet_uchar(void);
unsigned short nondet_ushort(void);

// Bit 0 is the overall parity, bits at powers of two are checks, and the others hold data.
struct line { uint8_t bytes[(SIZE + 7) / 8]; };
enum outcome { CLEAN, REPAIRED, LOST };

static unsigned get(const struct line *l, unsigned bit) { return l->bytes[bit / 8] >> bit % 8 & 1; }

static void flip(struct line *l, unsigned bit) { l->bytes[bit / 8] ^= 1u << bit % 8; }

static unsigned syndrome(const struct line *l, unsigned *parity) {
  unsigned sum = 0;
  *parity = 0;
  for (unsigned bit = 0; bit < SIZE; bit++) {
    sum ^= get(l, bit) ? bit : 0;
    *parity ^= get(l, bit);
  }
  return sum;
}

static void protect(struct line *l) {
  unsigned parity, wrong = syndrome(l, &parity);
  for (unsigned check = 1; check < SIZE; check *= 2)
    if (wrong & check) flip(l, check), parity ^= 1;
  if (parity) flip(l, 0);
}

static enum outcome scrub(struct line *l) {
  unsigned parity, wrong = syndrome(l, &parity);
  if (!parity) return wrong ? LOST : CLEAN;
  if (wrong >= SIZE) return LOST;
  flip(l, wrong);
  return REPAIRED;
}

int main(void) {
  struct line stored;
  for (unsigned i = 0; i < sizeof stored.bytes; i++) stored.bytes[i] = nondet_uchar();
  protect(&stored);
  struct line read = stored;
  unsigned flips = nondet_uchar() % 3;
  unsigned first = nondet_ushort();
  unsigned second = nondet_ushort();
  __CPROVER_assume(first < SIZE && second < SIZE && first != second);
  if (flips >= 1) flip(&read, first);
  if (flips == 2) flip(&read, second);
  assert(scrub(&read) == (flips == 0 ? CLEAN : flips == 1 ? REPAIRED : LOST));
  if (flips < 2) assert(memcmp(&read, &stored, sizeof read) == 0);
  return 0;
}
