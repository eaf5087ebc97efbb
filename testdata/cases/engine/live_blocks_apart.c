// Blocks that are live together never overlap, however their addresses are compared.
// expect: verified
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

int main(void) {
  unsigned n = nondet_uint() % 100 + 1, i = nondet_uint() % n;
  char local[16], *p = malloc(n), *q = malloc(n);
  if (p && q) {
    uintptr_t a = (uintptr_t)p, b = (uintptr_t)q;
    assert(a + n <= b || b + n <= a);
    assert(a + i != (uintptr_t)local && p + i != q && a % 8 == 0);
  }
  free(p);
  free(q);
}
