// A count to a billion keeps a linear relation.
// expect: verified
#include <cupel.h>

int main(void) {
  unsigned sum = 0, i = 0;
  for (; i < 1000000000; i++)
    sum += 3;
  cupel_assert(sum == 3000000000u && i == 1000000000);
}
