#ifndef CUPEL_MATH_H
#define CUPEL_MATH_H
#include <bits/cupel.h>
__BEGIN_DECLS

typedef float float_t;
typedef double double_t;

#define HUGE_VAL __builtin_huge_val()
#define HUGE_VALF __builtin_huge_valf()
#define HUGE_VALL __builtin_huge_vall()
#ifndef INFINITY
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#endif
#define M_E 2.718281828459045235
#define M_LN2 0.693147180559945309
#define M_LN10 2.302585092994045684
#define M_PI 3.141592653589793238
#define M_PI_2 1.570796326794896619
#define M_PI_4 0.785398163397448310
#define M_SQRT2 1.414213562373095049

enum { FP_NAN, FP_INFINITE, FP_ZERO, FP_SUBNORMAL, FP_NORMAL };
#define fpclassify(x) __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, x)
#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf_sign(x)
#define isnan(x) __builtin_isnan(x)
#define isnormal(x) __builtin_isnormal(x)
#define signbit(x) __builtin_signbit(x)
#define isgreater(x, y) __builtin_isgreater(x, y)
#define isgreaterequal(x, y) __builtin_isgreaterequal(x, y)
#define isless(x, y) __builtin_isless(x, y)
#define islessequal(x, y) __builtin_islessequal(x, y)
#define islessgreater(x, y) __builtin_islessgreater(x, y)
#define isunordered(x, y) __builtin_isunordered(x, y)

#define __MATH_FUNCTIONS(T, s) \
  T acos##s(T), asin##s(T), atan##s(T), atan2##s(T, T), cos##s(T), sin##s(T), tan##s(T); \
  T acosh##s(T), asinh##s(T), atanh##s(T), cosh##s(T), sinh##s(T), tanh##s(T); \
  T exp##s(T), exp2##s(T), expm1##s(T), log##s(T), log10##s(T), log1p##s(T), log2##s(T), logb##s(T); \
  T frexp##s(T, int *), ldexp##s(T, int), modf##s(T, T *), scalbn##s(T, int), scalbln##s(T, long); \
  T cbrt##s(T), fabs##s(T), hypot##s(T, T), pow##s(T, T), sqrt##s(T), erf##s(T), erfc##s(T), lgamma##s(T), tgamma##s(T); \
  T ceil##s(T), floor##s(T), nearbyint##s(T), rint##s(T), round##s(T), trunc##s(T); \
  T fmod##s(T, T), remainder##s(T, T), remquo##s(T, T, int *), copysign##s(T, T), nan##s(const char *); \
  T nextafter##s(T, T), nexttoward##s(T, long double), fdim##s(T, T), fmax##s(T, T), fmin##s(T, T), fma##s(T, T, T); \
  int ilogb##s(T); \
  long lrint##s(T), lround##s(T); \
  long long llrint##s(T), llround##s(T);
__MATH_FUNCTIONS(float, f)
__MATH_FUNCTIONS(double, )
__MATH_FUNCTIONS(long double, l)

__END_DECLS
#endif
