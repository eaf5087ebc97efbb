// Allocation, stack variables, pointers in memory, and structs.
#include <stdlib.h>
#include <string.h>

struct node { int value; struct node *next; };
struct triple { long a, b, c; };
static const unsigned char squares[4] = {0, 1, 4, 9};
int counter;

int *boxed(int x)
  __CPROVER_ensures(!__CPROVER_return_value || (__CPROVER_is_fresh(__CPROVER_return_value, sizeof(int)) && *__CPROVER_return_value == x))
{
  int *p = malloc(sizeof *p);
  if (p)
    *p = x;
  return p;
}

int unboxed(int x) __CPROVER_ensures(__CPROVER_return_value == x) {
  int *p = boxed(x);
  if (!p)
    return x;
  int y = *p;
  free(p);
  return y;
}

int second(struct node *n)
  __CPROVER_requires(__CPROVER_is_fresh(n, sizeof *n) && __CPROVER_is_fresh(n->next, sizeof *n))
  __CPROVER_assigns(n->value, counter)
  __CPROVER_ensures(__CPROVER_return_value == n->next->value && n->value == 1 && counter == 2)
{
  n->value = 1;
  counter = 2;
  return n->next->value;
}

static void set(int *p, int x) { *p = x; }

int local(unsigned i) __CPROVER_requires(i < 2) __CPROVER_ensures(__CPROVER_return_value == 5 + squares[i + 1]) {
  int pair[2];
  set(&pair[i], 5);
  return pair[i] + (i ? 4 : 1);
}

struct triple rotated(struct triple t) __CPROVER_ensures(__CPROVER_return_value.a == t.b) {
  return (struct triple){t.b, t.c, t.a};
}

int cleared(unsigned *p)
  __CPROVER_requires(__CPROVER_is_fresh(p, 8))
  __CPROVER_assigns(__CPROVER_object_whole(p))
  __CPROVER_ensures(p[1] == 0 && __CPROVER_return_value == 4)
{
  memset(p, 0, 8);
  p[0] = 0x01020304;
  return *(unsigned char *)p;
}
