// Myers's bit-parallel edit distance equals the row-by-row dynamic program. SIZE is at most 64.
// expect: verified
// large: -DSIZE=60
#include <assert.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 6
#endif

unsigned char nondet_uchar(void);

static unsigned smaller(unsigned a, unsigned b) { return a < b ? a : b; }

static unsigned by_rows(const uint8_t *pattern, const uint8_t *text) {
  unsigned row[SIZE + 1];
  for (unsigned j = 0; j <= SIZE; j++) row[j] = j;
  for (unsigned i = 1; i <= SIZE; i++) {
    unsigned diagonal = row[0];
    row[0] = i;
    for (unsigned j = 1; j <= SIZE; j++) {
      unsigned replace = diagonal + (text[i - 1] != pattern[j - 1]);
      diagonal = row[j];
      row[j] = smaller(replace, smaller(row[j], row[j - 1]) + 1);
    }
  }
  return row[SIZE];
}

static unsigned by_bits(const uint8_t *pattern, const uint8_t *text) {
  uint64_t positions[4] = {0}, up = ~UINT64_C(0), down = 0;
  for (unsigned j = 0; j < SIZE; j++) positions[pattern[j]] |= UINT64_C(1) << j;
  unsigned score = SIZE;
  for (unsigned i = 0; i < SIZE; i++) {
    uint64_t equal = positions[text[i]];
    uint64_t vertical = equal | down;
    uint64_t horizontal = (((equal & up) + up) ^ up) | equal;
    uint64_t plus = down | ~(horizontal | up), minus = up & horizontal;
    score += plus >> (SIZE - 1) & 1;
    score -= minus >> (SIZE - 1) & 1;
    plus = plus << 1 | 1;
    up = minus << 1 | ~(vertical | plus);
    down = plus & vertical;
  }
  return score;
}

int main(void) {
  uint8_t pattern[SIZE], text[SIZE];
  for (unsigned i = 0; i < SIZE; i++) {
    pattern[i] = nondet_uchar() & 3;
    text[i] = nondet_uchar() & 3;
  }
  assert(by_bits(pattern, text) == by_rows(pattern, text));
  return 0;
}
