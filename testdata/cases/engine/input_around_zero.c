// The solver keeps an input within an assumed range that spans zero.
// expect: failed assertion
#include <assert.h>

unsigned nondet_uint(void);
void __CPROVER_assume(int);

int main(void) {
  unsigned x = nondet_uint(), y = nondet_uint();
  __CPROVER_assume(x + 2 < 8);
  assert((x * y ^ y >> 3) != 0x12345679);
}
