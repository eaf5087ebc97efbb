// A callee was proved for a fresh pointer, which is not to a variable that it names.
// expect: failed requires
#include <cupel.h>

int total;

void reset(int *p) cupel_requires(cupel_fresh(p, 1)) cupel_assigns(*p, total) cupel_ensures(*p == 1 && total == 0) {
  *p = 1;
  total = 0;
}

void caller(void) cupel_assigns(total) { reset(&total); }
