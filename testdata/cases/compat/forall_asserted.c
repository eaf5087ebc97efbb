// expect: verified
// An asserted forall needs one arbitrary index, so the length needs no bound.
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#define ALL(p, n, value) __CPROVER_forall { size_t k; k < (n) ==> (p)[k] == (value) }

void check(char *p, size_t n) { assert(ALL(p, n, 7)); }
size_t nondet_size(void);

int main(void) {
  size_t n = nondet_size();
  char *p = malloc(n);
  if (p)
    check(memset(p, 7, n), n);
  free(p);
}
