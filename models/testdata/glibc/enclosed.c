/* Each of glibc's results must be inside its enclosure, both for a constant and for an argument
   that the engine does not know. This is a sample: ../enclosures.cpp tries many more natively. */
#include "compare.h"
#include <complex.h>
#include <fenv.h>
#include <float.h>
#include <math.h>

#pragma STDC FENV_ACCESS ON

enum { STRIDE = 199 };

static const double values[] = {0, -0.0, 1, -1, 2, 0.5, -0.3, 3, -3, 10, 1e-9, 0.999, 1.57, 3.15, 30, -100.5, 720, -750, 1e22, 1e-42, 1e-310, 1e300, INFINITY, -INFINITY, NAN};

static double hidden(double x) {
#ifdef __CUPEL__
  double unknown = cupel_any(double);
  cupel_assume(x != x ? unknown != unknown : unknown == x && !signbit(unknown) == !signbit(x));
  return unknown;
#endif
  return x;
}

static unsigned turn;

#define CASE(T, call) \
  if (turn++ % STRIDE == 0) { \
    T x = variant & 1 ? hidden((T)values[i]) : values[i], y = variant & 2 ? hidden((T)values[j]) : values[j], z; \
    fesetround(mode), errno = 0, z = call, fesetround(FE_TONEAREST); \
    MAY(real(z)), MAY(errno); \
  }

#define UNARY(name) EACH(i, values) for (int variant = 0, j = 0; variant < 2; variant++) { CASE(float, name##f(x)) CASE(double, name(x)) CASE(long double, name##l(x)) }
#define BINARY(name) EACH(i, values) EACH(j, values) { int variant = (i + 3 * j) % 4; CASE(float, name##f(x, y)) CASE(double, name(x, y)) CASE(long double, name##l(x, y)) }

#define VIA(T, s) \
  static T both##s(T x) { T sine, cosine; return sincos##s(x, &sine, &cosine), x < 1 ? sine : cosine; } \
  static T polar##s(T x) { return x < 1 ? cabs##s(__builtin_complex(x, (T)4)) : carg##s(__builtin_complex(x, (T)4)); }
VIA(float, f) VIA(double, ) VIA(long double, l)

static void sample(int mode) {
  UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan) UNARY(both) UNARY(polar)
  UNARY(sinh) UNARY(cosh) UNARY(tanh) UNARY(asinh) UNARY(acosh) UNARY(atanh)
  UNARY(exp) UNARY(exp2) UNARY(exp10) UNARY(expm1) UNARY(log) UNARY(log2) UNARY(log10) UNARY(log1p)
  UNARY(cbrt) UNARY(erf) UNARY(erfc) UNARY(tgamma) UNARY(lgamma)
  BINARY(pow) BINARY(hypot) BINARY(atan2)
}

int main(void) {
  sample(FE_TONEAREST);
  SAME(real(pow(3, 20))), SAME(real(pow(2, -1074))), SAME(real(pow(-2, 3))), SAME(real(pow(49, 0.5))), SAME(real(exp2(10))), SAME(real(log2(8)));
  SAME(real(log10(1000))), SAME(real(hypot(3, 4))), SAME(real(acos(-1))), SAME(real(atan2(1, 1))), SAME(real(cos(0))), SAME(real(log(1)));
}
