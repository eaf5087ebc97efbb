// Union-find with ranks and path halving connects the same nodes as relabelling does.
// expect: verified
// large: -DSIZE=40
#include <assert.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 4
#endif

unsigned char nondet_uchar(void);

struct forest { uint8_t parent[SIZE], rank[SIZE]; unsigned sets; };

static uint8_t find(struct forest *f, uint8_t x) {
  while (f->parent[x] != x) {
    f->parent[x] = f->parent[f->parent[x]];
    x = f->parent[x];
  }
  return x;
}

static void unite(struct forest *f, uint8_t a, uint8_t b) {
  a = find(f, a);
  b = find(f, b);
  if (a == b) return;
  if (f->rank[a] < f->rank[b]) {
    f->parent[a] = b;
  } else {
    f->parent[b] = a;
    if (f->rank[a] == f->rank[b]) f->rank[a]++;
  }
  f->sets--;
}

static uint8_t any_node(void) {
  uint8_t node = nondet_uchar();
  __CPROVER_assume(node < SIZE);
  return node;
}

int main(void) {
  struct forest f = {{0}, {0}, SIZE};
  uint8_t label[SIZE];
  for (uint8_t i = 0; i < SIZE; i++) f.parent[i] = label[i] = i;
  for (int edge = 0; edge < SIZE; edge++) {
    uint8_t a = any_node();
    uint8_t b = any_node();
    unite(&f, a, b);
    uint8_t from = label[a], to = label[b];
    for (int i = 0; i < SIZE; i++)
      if (label[i] == from) label[i] = to;
  }
  uint8_t a = any_node();
  uint8_t b = any_node();
  uint8_t root = find(&f, a);
  assert((root == find(&f, b)) == (label[a] == label[b]));
  assert(f.sets >= 1);
  return 0;
}
