// A block stored at any index of a large reachable table has not leaked.
// expect: verified
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

static int **table;

int main(void) {
  table = calloc(1000, sizeof *table);
  if (table)
    table[nondet_uint() % 1000] = malloc(4);
}
