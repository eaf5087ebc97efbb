// A Fenwick tree of symbol counts, as in an adaptive arithmetic coder: its prefix sums and its
// search for a cumulative count agree with a plain table.
// expect: verified
// large: -DSIZE=30
#include <assert.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 3
#endif

unsigned char nondet_uchar(void);
unsigned short nondet_ushort(void);

#define SYMBOLS 8

struct model { uint16_t tree[SYMBOLS + 1]; };

static void add(struct model *m, unsigned symbol, uint16_t weight) {
  for (unsigned i = symbol + 1; i <= SYMBOLS; i += i & (0u - i)) m->tree[i] += weight;
}

static unsigned below(const struct model *m, unsigned symbol) {
  unsigned sum = 0;
  for (unsigned i = symbol; i > 0; i &= i - 1) sum += m->tree[i];
  return sum;
}

static unsigned symbol_at(const struct model *m, unsigned target) {
  unsigned at = 0;
  for (unsigned step = SYMBOLS / 2; step > 0; step /= 2) {
    if (m->tree[at + step] <= target) {
      at += step;
      target -= m->tree[at];
    }
  }
  return at;
}

int main(void) {
  struct model m = {{0}};
  uint16_t counts[SYMBOLS] = {0};
  for (int i = 0; i < SIZE; i++) {
    unsigned symbol = nondet_uchar() % SYMBOLS;
    uint16_t weight = 1 + nondet_uchar() % 4;
    add(&m, symbol, weight);
    counts[symbol] += weight;
  }
  unsigned target = nondet_ushort();
  __CPROVER_assume(target < below(&m, SYMBOLS));
  unsigned symbol = symbol_at(&m, target), sum = 0;
  for (unsigned s = 0; s < SYMBOLS; s++) sum += s < symbol ? counts[s] : 0;
  assert(below(&m, symbol) == sum);
  assert(sum <= target && target < sum + counts[symbol]);
  return 0;
}
