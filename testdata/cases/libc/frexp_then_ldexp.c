// Splitting a float and joining it again is exact.
// expect: verified
#include <cupel.h>
#include <math.h>

int main(void) {
  float x = cupel_any(float);
  int exponent;
  float fraction = frexpf(x, &exponent);
  cupel_assert(isnan(x) || ldexpf(fraction, exponent) == x);
}
