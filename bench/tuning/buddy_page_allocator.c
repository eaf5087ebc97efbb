// A buddy allocator with one free bitmap for each order can always serve an empty zone. After
// a merge it looks for the next buddy one order too low, so free blocks stay split.
// expect: failed
// large: -DSIZE=60
#include <assert.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 6
#endif

unsigned char nondet_uchar(void);

#define ORDERS 5
#define SLOTS 4

struct zone { uint16_t free[ORDERS]; }; // bit p: the block that starts at page p is free
struct grant { int page, order; };

static int lowest_bit(uint16_t x) {
  x &= (uint16_t)-x;
  return !!(x & 0xaaaa) + 2 * !!(x & 0xcccc) + 4 * !!(x & 0xf0f0) + 8 * !!(x & 0xff00);
}

static int take(struct zone *z, int order) {
  int have = order;
  while (have < ORDERS && !z->free[have]) have++;
  if (have == ORDERS) return -1;
  int page = lowest_bit(z->free[have]);
  z->free[have] &= ~(1u << page);
  while (have-- > order) z->free[have] |= 1u << (page + (1 << have));
  return page;
}

static void release(struct zone *z, int page, int order) {
  int buddy = page ^ 1 << order;
  while (order < ORDERS - 1 && z->free[order] >> buddy & 1) {
    z->free[order] &= ~(1u << buddy);
    page &= buddy;
    buddy = page ^ 1 << order++;
  }
  z->free[order] |= 1u << page;
}

static uint32_t pages_of(struct grant g) { return ((1u << (1 << g.order)) - 1) << g.page; }

int main(void) {
  struct zone z = {.free[ORDERS - 1] = 1};
  struct grant grants[SLOTS];
  uint32_t in_use = 0;
  for (int i = 0; i < SLOTS; i++) grants[i] = (struct grant){-1, 0};
  for (int step = 0; step < SIZE; step++) {
    struct grant *g = &grants[nondet_uchar() % SLOTS];
    if (g->page >= 0) {
      in_use &= ~pages_of(*g);
      release(&z, g->page, g->order);
      g->page = -1;
      continue;
    }
    g->order = nondet_uchar() % ORDERS;
    g->page = take(&z, g->order);
    if (g->page < 0) {
      assert(in_use != 0);
      continue;
    }
    assert(!(in_use & pages_of(*g)));
    in_use |= pages_of(*g);
  }
  return 0;
}
