// A block that was lost before exit has leaked.
// expect: failed leak
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

int main(void) {
  int *kept = malloc(4);
  kept = malloc(4);
  exit(kept != NULL);
}
