// An overflow of constants in a statement is checked like any other.
// expect: failed overflow
#include <limits.h>

int main(void) {
  return INT_MAX + 1 < 0;
}
