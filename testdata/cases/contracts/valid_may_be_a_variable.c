// A valid pointer may be to a variable that the function names.
// expect: failed ensures
#include <cupel.h>

int total;

void reset(int *p) cupel_requires(cupel_valid(p, 1)) cupel_assigns(*p, total) cupel_ensures(*p == 1) {
  *p = 1;
  total = 0;
}
