// A new block may get the address of a freed one.
// expect: failed assertion
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

int main(void) {
  char *p = malloc(8);
  uintptr_t old = (uintptr_t)p;
  free(p);
  char *q = malloc(8);
  assert(!q || (uintptr_t)q != old);
  free(q);
}
