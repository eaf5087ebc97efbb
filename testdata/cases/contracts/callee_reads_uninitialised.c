// A callee is proved for initialised memory, and may be given any.
// expect: failed uninitialised
#include <cupel.h>

int get(const int *p) cupel_requires(cupel_fresh(p, 1)) cupel_ensures(cupel_result == *p) { return *p; }

int guess(int known) cupel_ensures(cupel_result == 3) {
  int x;
  if (known)
    x = 3;
  return get(&x);
}
