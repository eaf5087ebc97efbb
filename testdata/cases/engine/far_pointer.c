// A pointer is moved beyond its array, though never used there.
// expect: failed pointer-arithmetic
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

static int read_back(int *end) { return end[-6]; }

int main(void) {
  int a[4] = {0};
  return read_back(a + 4 + nondet_uint() % 3 / 2 * 2 + 2);
}
