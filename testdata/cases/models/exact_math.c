// The exact functions of libm, called directly and through pointers.
// expect: verified
#include <cupel.h>
#include <errno.h>
#include <math.h>

int main(void) {
  double (*down)(double) = floor, (*fused)(double, double, double) = fma;
  double two = 2;
  cupel_assert(sqrt(two) == 0x1.6a09e667f3bcdp0 && fmod(7.5, two) == 1.5 && errno == 0);
  cupel_assert(down(-two / 4) == -1 && fused(0.1, 10, -1) == 0x1p-54);
  cupel_assert(isnan(sqrt(-two)) && errno == EDOM);
  float x = cupel_any(float);
  cupel_assert(isnan(x) || (floorf(x) <= x && x <= ceilf(x) && fabsf(truncf(x)) <= fabsf(x)));
}
