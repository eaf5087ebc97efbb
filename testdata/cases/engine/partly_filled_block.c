// A fill of symbolic length may stop short of the byte that is read.
// expect: failed uninitialised
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

int main(void) {
  unsigned n = nondet_uint() % 5000, i = nondet_uint() % 5000;
  char *p = malloc(5000);
  __CPROVER_assume(p && i <= n);
  memset(p, 1, n);
  assert(p[i] == 1);
  free(p);
}
