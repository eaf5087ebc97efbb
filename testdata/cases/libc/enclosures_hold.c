// Enclosed functions are functions, with their ranges, symmetries and special cases.
// expect: verified
#include <cupel.h>
#include <math.h>

int main(void) {
  double x = cupel_any(double), y = cupel_any(double);
  cupel_assume(isfinite(x) && y == x && x != 0);
  cupel_assert(sin(x) == sin(y) && sin(-x) == -sin(x) && fabs(cos(x)) <= 1);
  cupel_assert(isnan(log(x)) == (x < 0) && (x > 2 || exp(x) < 7.4));
  cupel_assert(fabs(sin(0.5) - 0.479425538604203) < 1e-15 && pow(10, 3) == 1000);
}
