// The fault is after a loop whose iterations are slow to unroll.
// expect: failed assertion
#include <cupel.h>

int main(void) {
  int x = cupel_any(int), y = cupel_any(int);
  while (x > 0 && y > 0) {
    if (cupel_any(_Bool))
      x--;
    else
      x = cupel_any(int), y--;
  }
  cupel_assert(x != 0);
}
