// A tunnel's anti-replay window, kept in a ring of bitmap words, accepts no sequence number twice.
// The window is as wide as the whole ring, so its oldest word is one that was just cleared.
// expect: failed
// large: -DSIZE=120
#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 12
#endif

unsigned long nondet_ulong(void);

#define WORDS 4
#define WORD_BITS 32
#define WINDOW (WORDS * WORD_BITS)

struct receiver { uint64_t newest; uint32_t seen[WORDS]; };

static void advance(struct receiver *r, uint64_t number) {
  uint64_t current = r->newest / WORD_BITS, steps = number / WORD_BITS - current;
  if (steps > WORDS) steps = WORDS;
  for (uint64_t i = 1; i <= steps; i++) r->seen[(current + i) % WORDS] = 0;
  r->newest = number;
}

static bool admit(struct receiver *r, uint64_t number) {
  if (number == 0) return false;
  if (number > r->newest) advance(r, number);
  else if (r->newest - number >= WINDOW) return false;
  uint32_t *word = &r->seen[number / WORD_BITS % WORDS], bit = UINT32_C(1) << number % WORD_BITS;
  if (*word & bit) return false;
  *word |= bit;
  return true;
}

int main(void) {
  struct receiver r = {0, {0}};
  uint64_t delivered[SIZE] = {0};
  bool repeated = false;
  for (int i = 0; i < SIZE; i++) {
    uint64_t number = nondet_ulong();
    if (!admit(&r, number)) continue;
    for (int j = 0; j < i; j++) repeated |= delivered[j] == number;
    delivered[i] = number;
  }
  assert(!repeated);
  return 0;
}
