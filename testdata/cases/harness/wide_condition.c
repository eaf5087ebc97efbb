// A condition is true whichever of its bits is set.
// expect: failed assertion
#include <cupel.h>

int main(void) {
  cupel_assume(1ull << 40);
  cupel_assume(0.5);
  cupel_assert(0);
}
