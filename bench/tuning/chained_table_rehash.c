// A hash table with chained buckets on the heap: growing it, which may run out of memory, loses
// no entry, and destroying it frees everything once.
// expect: verified
// large: -DSIZE=30
#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#ifndef SIZE
#define SIZE 3
#endif

unsigned char nondet_uchar(void);

struct entry { struct entry *next; uint8_t key; };
struct table { struct entry **buckets; unsigned width; };

static struct entry **bucket(const struct table *t, uint8_t key) {
  return &t->buckets[(key ^ key >> 4) & (t->width - 1)];
}

static void push(struct table *t, struct entry *e) {
  struct entry **head = bucket(t, e->key);
  e->next = *head;
  *head = e;
}

static bool resize(struct table *t, unsigned width) {
  struct table grown = {malloc(width * sizeof(struct entry *)), width};
  if (!grown.buckets) return false;
  for (unsigned b = 0; b < width; b++) grown.buckets[b] = NULL;
  for (unsigned b = 0; b < t->width; b++) {
    for (struct entry *e = t->buckets[b], *next; e; e = next) {
      next = e->next;
      push(&grown, e);
    }
  }
  free(t->buckets);
  *t = grown;
  return true;
}

static unsigned count(const struct table *t, uint8_t key) {
  unsigned n = 0;
  for (const struct entry *e = *bucket(t, key); e; e = e->next) n += e->key == key;
  return n;
}

static void destroy(struct table *t) {
  for (unsigned b = 0; b < t->width; b++) {
    for (struct entry *e = t->buckets[b], *next; e; e = next) {
      next = e->next;
      free(e);
    }
  }
  free(t->buckets);
}

int main(void) {
  struct table t = {NULL, 0};
  if (!resize(&t, 2)) return 0;
  uint8_t watched = nondet_uchar();
  unsigned expected = 0;
  for (int i = 0; i < SIZE; i++) {
    struct entry *e = malloc(sizeof *e);
    if (!e) break;
    e->key = nondet_uchar();
    expected += e->key == watched;
    push(&t, e);
  }
  resize(&t, 4);
  assert(count(&t, watched) == expected);
  destroy(&t);
  return 0;
}
