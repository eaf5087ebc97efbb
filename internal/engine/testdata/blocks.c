/* A list of N blocks, each written with an input, then read and freed. */
#include <assert.h>
#include <stdlib.h>

int nondet_int(void);

struct node { int key; struct node *next; };
static int keys[N];

int main(void) {
  struct node *head = NULL;
  for (int i = 0; i < N; i++) {
    struct node *n = malloc(sizeof *n);
    __CPROVER_assume(n != NULL);
    *n = (struct node){keys[i] = nondet_int(), head};
    head = n;
  }
  for (int i = N - 1; head; i--) {
    struct node *n = head;
    assert(n->key == keys[i]);
    head = n->next;
    free(n);
  }
  return 0;
}
