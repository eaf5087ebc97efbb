// A loop with two entries.
// expect: verified
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

int main(void) {
  unsigned n = nondet_uint() % 9, even = 0, odd = 0, left = n;
  if (n % 2)
    goto second;
first:
  if (left == 0)
    goto done;
  even++, left--;
second:
  odd++, left--;
  goto first;
done:
  assert(even == n / 2 && even + odd == n);
}
