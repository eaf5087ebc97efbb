// The 0/1 knapsack by dynamic programming, then a walk back to list the items. Table cells are
// bytes, so the best value wraps around when several precious items fit together.
// expect: failed
// large: -DSIZE=50
#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 5
#endif

unsigned char nondet_uchar(void);
bool nondet_bool(void);

#define CAPACITY 10

struct item { uint8_t weight, value; };

static void choose(const struct item *items, bool *chosen) {
  uint8_t best[SIZE + 1][CAPACITY + 1] = {{0}};
  for (int i = 0; i < SIZE; i++) {
    for (int room = 0; room <= CAPACITY; room++) {
      best[i + 1][room] = best[i][room];
      if (items[i].weight > room) continue;
      uint8_t with = best[i][room - items[i].weight] + items[i].value;
      if (with > best[i][room]) best[i + 1][room] = with;
    }
  }
  for (int i = SIZE - 1, room = CAPACITY; i >= 0; i--) {
    chosen[i] = best[i + 1][room] != best[i][room];
    if (chosen[i]) room -= items[i].weight;
  }
}

struct load { int weight, value; };

static struct load total(const struct item *items, const bool *taken) {
  struct load sum = {0, 0};
  for (int i = 0; i < SIZE; i++)
    if (taken[i]) sum.weight += items[i].weight, sum.value += items[i].value;
  return sum;
}

int main(void) {
  struct item items[SIZE];
  bool chosen[SIZE], rival[SIZE];
  for (int i = 0; i < SIZE; i++) {
    items[i].weight = 2 + nondet_uchar() % 8;
    items[i].value = nondet_uchar() % 70;
    rival[i] = nondet_bool();
  }
  choose(items, chosen);
  struct load ours = total(items, chosen), theirs = total(items, rival);
  assert(ours.weight <= CAPACITY);
  assert(theirs.weight > CAPACITY || theirs.value <= ours.value);
  return 0;
}
