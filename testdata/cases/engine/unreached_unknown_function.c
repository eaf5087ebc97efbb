// A function without a body does not matter if no input reaches it.
// expect: verified
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

void unknown(void);

int main(void) {
  unsigned x = nondet_uint();
  if (x * 2 == 7)
    unknown();
}
