// At exit, a block that a local variable still points to has not leaked.
// expect: verified
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

static void give_up(void) { exit(1); }

int main(void) {
  int *kept = malloc(4);
  if (nondet_int())
    give_up();
  free(kept);
}
