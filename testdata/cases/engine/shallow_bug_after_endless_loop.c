// A bug after a loop is found though the loop can run for ever.
// expect: failed assertion
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

int main(void) {
  unsigned turns = 0;
  while (nondet_int())
    turns++;
  assert(turns != 5);
}
