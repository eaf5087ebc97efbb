// Nothing is known of an address beyond its alignment.
// expect: failed assertion
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

int main(void) {
  char *p = malloc(64);
  assert(((uintptr_t)p & 32) == 0);
  free(p);
}
