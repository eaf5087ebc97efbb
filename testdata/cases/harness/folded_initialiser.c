// Clang evaluates this overflow itself, and leaves only a warning.
// expect: inconclusive constant
#include <limits.h>

int main(void) {
  int limits[] = {0, INT_MAX + 1};
  return limits[0];
}
