// An assumption on one branch does not narrow the input on the other.
// expect: failed assertion
#include <assert.h>

unsigned nondet_uint(void);

int main(void) {
  unsigned i = nondet_uint(), strict = nondet_uint();
  if (strict)
    __CPROVER_assume(i < 4);
  else if (i == 1234)
    __CPROVER_assume(strict < 1);
  assert(i != 1234);
}
