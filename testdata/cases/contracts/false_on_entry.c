// An invariant is false as its loop is entered.
// expect: failed invariant
#include <cupel.h>

void spin(int n) cupel_requires(n >= 0) {
  for (int i = 0; i < n; i++) cupel_invariant(1 <= i) {}
}
