// As in CBMC, an invariant need not hold of a loop that is never gone round.
// expect: verified
#include <cupel.h>

unsigned skip(unsigned from, unsigned end) cupel_ensures(cupel_result >= from) {
  unsigned i = from;
  for (; i < end; i++) cupel_invariant(from <= i && i <= end) {}
  return i;
}
