// An argument that an assumption fixes is as good as a constant.
// expect: verified
#include <cupel.h>
#include <math.h>

int main(void) {
  double x = cupel_any(double);
  cupel_assume(x == 0.5);
  cupel_assert(log1p(x) > 0.4 && logf(x) < -0.6f && expl(x) < 1.7);
}
