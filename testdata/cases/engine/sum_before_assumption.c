// A sum is made long before an assumption narrows its operand, and is then compared with less than its step.
// expect: failed assertion
#include <cupel.h>
#define TEN(s) s s s s s s s s s s
int main(void) {
  unsigned x = cupel_any(unsigned), y = x + 5, hash = cupel_any(unsigned);
  TEN(TEN(TEN(hash = hash * hash + 1;)))
  cupel_assume(x <= 10);
  cupel_assert(y < 3);
  return hash == 0;
}
