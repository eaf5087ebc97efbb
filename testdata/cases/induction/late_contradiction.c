// Only a real execution can show that the assumptions are met.
// expect: inconclusive vacuous
#include <cupel.h>

int main(void) {
  unsigned x = 1;
  for (int i = 0; i < 2000000; i++)
    x = x * 5 + 1;
  cupel_assume(x == 77);
  cupel_assert(x > 70);
}
