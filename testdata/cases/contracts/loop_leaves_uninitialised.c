// A loop with an invariant may write less than all of an array.
// expect: failed uninitialised
#include <cupel.h>

int last(void) cupel_ensures(cupel_result >= 0) {
  int a[100];
  for (int i = 0; i < 100; i += 2) cupel_invariant(0 <= i && i <= 100 && i % 2 == 0)
    a[i] = i;
  return a[99] & 1;
}
