// An inferred invariant may not take a pointer's block to be fixed, when the loop changes it.
// expect: failed assertion
#include <cupel.h>

const int high = 10, low = 5;
int level, ticks;

int main(void) {
  const int *limit = &high;
  for (;;) {
    if (level < *limit)
      level++;
    cupel_assert(level <= *limit);
    if (++ticks == 2000000)
      limit = &low;
  }
}
