// A loop's frame leaves out a variable that it changes.
// expect: failed assigns
#include <cupel.h>

int last(int n) cupel_requires(n > 0) {
  int seen = 0;
  for (int i = 0; i < n; i++) cupel_assigns(i) cupel_invariant(0 <= i)
    seen = i;
  return seen;
}
