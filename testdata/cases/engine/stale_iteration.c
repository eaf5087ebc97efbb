// A pointer to the variable of an earlier iteration is stale.
// expect: failed dangling
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

int main(void) {
  int *last = NULL, sum = 0;
  for (int i = 0; i < 2; i++) {
    int here = i;
    if (last)
      sum += *last;
    last = &here;
  }
  return sum;
}
