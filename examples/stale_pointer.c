// A pointer into an array outlives the realloc that grows it.
// expect: failed dangling
#include <cupel.h>
#include <stdlib.h>

struct stack {
  int *items;
  size_t count, capacity;
};

static void push(struct stack *s, int item) {
  if (s->count == s->capacity) {
    s->capacity = s->capacity ? 2 * s->capacity : 2;
    s->items = realloc(s->items, s->capacity * sizeof *s->items);
    if (!s->items)
      _Exit(1);
  }
  s->items[s->count++] = item;
}

int main(void) {
  struct stack s = {0};
  push(&s, 42);
  int *bottom = &s.items[0];

  int more = cupel_any(int);
  cupel_assume(0 <= more && more <= 2);
  for (int i = 0; i < more; i++)
    push(&s, i);

  cupel_assert(*bottom == 42);
  free(s.items);
}
