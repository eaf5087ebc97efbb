// Assumptions that nothing meets prove nothing.
// expect: inconclusive vacuous
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

int main(void) {
  unsigned x = nondet_uint();
  __CPROVER_assume(x * x == 2);
  assert(0);
}
