// expect: verified
// flags: --fixedbv
#include <assert.h>
float nondet_float(void);
static const double steps[] = {0.5, -1.25};
static long double wide = -3.5L;

int main(void) {
  float a = nondet_float(), b = nondet_float();
  assert(a == a && a + b - b == a);
  assert(steps[0] * steps[1] == -0.625 && steps[1] / steps[0] == -2.5 && (int)steps[1] == -1 && (float)wide == -3.5f);
  float least = 1.0f / 256 / 256;
  assert(least > 0 && least * least == 0 && __builtin_fabsf(-least) == least && (double)3u == 3);
}
