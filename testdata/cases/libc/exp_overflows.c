// exp of a finite number can be infinite.
// expect: failed assertion
#include <cupel.h>
#include <math.h>

int main(void) {
  float x = cupel_any(float);
  cupel_assume(x < 100);
  cupel_assert(isfinite(expf(x)));
}
