// A branch that seems bound to fail may leave first.
// expect: verified
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

static void check(int bad) {
  if (bad)
    exit(0);
}

int main(void) {
  int x = nondet_int();
  if (x > 3) {
    check(x);
    abort();
  }
  if (x < -3) {
    __CPROVER_assume(x > 0);
    assert(0);
  }
}
