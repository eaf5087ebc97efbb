// An overflow of constants is no fault where it is not reached.
// expect: verified
#include <limits.h>

int main(void) {
  int never = 0;
  return never ? INT_MAX + 1 : 0;
}
