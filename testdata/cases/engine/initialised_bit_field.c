// A bit-field can be set and read while its neighbours are uninitialised.
// expect: verified
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

struct flags { unsigned ready : 1, mode : 3; };

static void set(struct flags *f, unsigned mode) { f->mode = mode; }

int main(void) {
  struct flags *f = malloc(sizeof *f);
  if (f) {
    set(f, nondet_uint() % 4);
    assert(f->mode < 4);
  }
  free(f);
}
