// A variable-length array ends with its iteration.
// expect: failed dangling
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

int main(void) {
  char *last = NULL;
  for (unsigned n = nondet_uint() % 3 + 1; n < 5; n++) {
    char cells[n];
    cells[0] = last ? *last : 0;
    last = cells;
  }
}
