// Kahn's algorithm orders a build: no target comes before what it needs, and a target that is
// left out needs another that is left out, so there is a cycle.
// expect: verified
// large: -DSIZE=50
#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 5
#endif

unsigned char nondet_uchar(void);
bool nondet_bool(void);

struct graph { bool needs[SIZE][SIZE]; };

static int schedule(const struct graph *g, uint8_t *order) {
  uint8_t missing[SIZE] = {0};
  int count = 0;
  for (int t = 0; t < SIZE; t++) {
    for (int d = 0; d < SIZE; d++) missing[t] += g->needs[t][d];
    if (missing[t] == 0) order[count++] = (uint8_t)t;
  }
  for (int next = 0; next < count; next++) {
    int built = order[next];
    for (int t = 0; t < SIZE; t++)
      if (g->needs[t][built] && --missing[t] == 0) order[count++] = (uint8_t)t;
  }
  return count;
}

static int position(const uint8_t *order, int count, int target) {
  for (int i = 0; i < count; i++)
    if (order[i] == target) return i;
  return SIZE;
}

int main(void) {
  struct graph g;
  uint8_t order[SIZE] = {0};
  for (int t = 0; t < SIZE; t++)
    for (int d = 0; d < SIZE; d++) g.needs[t][d] = nondet_bool();
  int count = schedule(&g, order);
  int target = nondet_uchar() % SIZE, at = position(order, count, target);
  bool blocked = false;
  for (int d = 0; d < SIZE; d++) {
    if (!g.needs[target][d]) continue;
    int needed_at = position(order, count, d);
    assert(at == SIZE || needed_at < at);
    blocked |= needed_at == SIZE;
  }
  assert(blocked == (at == SIZE));
  return 0;
}
