// One bit-field is set and its neighbour is read.
// expect: failed uninitialised
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

struct flags { unsigned ready : 1, mode : 3; };

static int mode(const struct flags *f) { return f->mode; }

int main(void) {
  struct flags f;
  f.ready = 1;
  return f.ready && mode(&f) == 2;
}
