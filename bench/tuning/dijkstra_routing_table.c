// Dijkstra's algorithm gives a routing table that no link can improve, and in which each
// route is its predecessor's route and one more link.
// expect: verified
// large: -DSIZE=50
#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 5
#endif

unsigned char nondet_uchar(void);

#define UNREACHABLE 0xffff

struct network { uint8_t cost[SIZE][SIZE]; }; // 0 where there is no link
struct table { uint16_t distance[SIZE]; uint8_t via[SIZE]; };

static int nearest(const struct table *t, const bool *settled) {
  int best = -1;
  uint16_t least = UNREACHABLE;
  for (int v = 0; v < SIZE; v++)
    if (!settled[v] && t->distance[v] < least) best = v, least = t->distance[v];
  return best;
}

static void route(const struct network *n, struct table *t) {
  bool settled[SIZE] = {false};
  for (int v = 0; v < SIZE; v++) t->distance[v] = v ? UNREACHABLE : 0, t->via[v] = 0;
  for (int round = 0; round < SIZE; round++) {
    int u = nearest(t, settled);
    if (u < 0) return;
    settled[u] = true;
    for (int v = 0; v < SIZE; v++) {
      int through = t->distance[u] + n->cost[u][v];
      if (n->cost[u][v] && !settled[v] && through < t->distance[v]) {
        t->distance[v] = (uint16_t)through;
        t->via[v] = (uint8_t)u;
      }
    }
  }
}

int main(void) {
  struct network n;
  struct table t;
  for (int u = 0; u < SIZE; u++)
    for (int v = 0; v < SIZE; v++) n.cost[u][v] = nondet_uchar() & 15;
  route(&n, &t);
  int u = nondet_uchar() % SIZE;
  int v = nondet_uchar() % SIZE;
  if (n.cost[u][v]) assert(t.distance[v] <= t.distance[u] + n.cost[u][v]);
  if (v != 0 && t.distance[v] != UNREACHABLE)
    assert(t.distance[v] == t.distance[t.via[v]] + n.cost[t.via[v]][v]);
  return 0;
}
