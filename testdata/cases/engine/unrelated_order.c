// Pointers into different objects have no order.
// expect: failed pointer-arithmetic
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

int main(void) {
  int a[2], b[2], *p = nondet_int() ? a : b;
  return p < a + 1;
}
