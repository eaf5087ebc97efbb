// Insertion into an AVL tree held in a pool of nodes keeps it balanced and ordered, with the
// right heights.
// expect: verified
// large: -DSIZE=40
#include <assert.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 4
#endif

unsigned char nondet_uchar(void);

// Node 0 is the empty tree.
struct tree { uint8_t key[SIZE + 1], height[SIZE + 1], child[SIZE + 1][2], root; };

static int lean(const struct tree *t, uint8_t n) { return t->height[t->child[n][1]] - t->height[t->child[n][0]]; }

static uint8_t height_of(const struct tree *t, uint8_t n) { return 1 + t->height[t->child[n][lean(t, n) > 0]]; }

static uint8_t lift(struct tree *t, uint8_t n, int side) {
  uint8_t up = t->child[n][side];
  t->child[n][side] = t->child[up][!side];
  t->child[up][!side] = n;
  t->height[n] = height_of(t, n);
  t->height[up] = height_of(t, up);
  return up;
}

static uint8_t rebalance(struct tree *t, uint8_t n) {
  int tilt = lean(t, n), side = tilt > 0;
  t->height[n] = height_of(t, n);
  if (tilt >= -1 && tilt <= 1) return n;
  uint8_t heavy = t->child[n][side];
  if ((lean(t, heavy) > 0) != side) t->child[n][side] = lift(t, heavy, !side);
  return lift(t, n, side);
}

static void insert(struct tree *t, uint8_t node, uint8_t key) {
  uint8_t path[SIZE] = {0};
  int depth = 0;
  for (uint8_t n = t->root; n; n = t->child[n][key > t->key[n]]) {
    if (t->key[n] == key) return;
    path[depth++] = n;
  }
  t->key[node] = key;
  t->height[node] = 1;
  while (depth > 0) {
    uint8_t parent = path[--depth];
    t->child[parent][key > t->key[parent]] = node;
    node = rebalance(t, parent);
  }
  t->root = node;
}

int main(void) {
  struct tree t = {{0}, {0}, {{0}}, 0};
  uint8_t keys[SIZE];
  for (int i = 0; i < SIZE; i++) insert(&t, (uint8_t)(i + 1), keys[i] = nondet_uchar());
  uint8_t wanted = keys[nondet_uchar() % SIZE], n = t.root;
  while (n && t.key[n] != wanted) n = t.child[n][wanted > t.key[n]];
  assert(n != 0);
  assert(lean(&t, n) >= -1 && lean(&t, n) <= 1 && t.height[n] == height_of(&t, n));
  return 0;
}
