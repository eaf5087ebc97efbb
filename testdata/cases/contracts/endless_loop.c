// An iteration may leave the measure as it is.
// expect: failed decreases
#include <cupel.h>

unsigned halve(unsigned n) cupel_ensures(cupel_result <= 1) {
  while (n > 1) cupel_decreases(n) {
    if (n != 6)
      n /= 2;
  }
  return n;
}
