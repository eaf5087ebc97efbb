// A pointer survives being copied a byte at a time, and an XOR round trip.
// expect: verified
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

int main(void) {
  int x = 1, y = 2, *p = nondet_int() ? &x : &y, *q;
  for (unsigned i = 0; i < sizeof p; i++)
    ((unsigned char *)&q)[i] = ((unsigned char *)&p)[i];
  *q = 7;
  uintptr_t both = (uintptr_t)&x ^ (uintptr_t)&y;
  assert(*p == 7 && *(int *)(both ^ (uintptr_t)&x) == y);
}
