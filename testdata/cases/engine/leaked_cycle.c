// Blocks that only point to each other have leaked.
// expect: failed leak
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

struct node { struct node *next; };
static struct node *root;

int main(void) {
  struct node *a = malloc(sizeof *a), *b = malloc(sizeof *b);
  __CPROVER_assume(a && b);
  a->next = b;
  b->next = a;
  root = nondet_int() == 77 ? NULL : b;
}
