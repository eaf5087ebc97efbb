// An index so large that the address wraps round to the array.
// expect: failed
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

int main(void) {
  long a[4] = {0}, *p = a;
  uint64_t i = (uint64_t)(nondet_uint() & 1) << 61;
  return (int)p[i];
}
