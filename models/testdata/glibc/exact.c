#include "compare.h"
#include <complex.h>
#include <fenv.h>
#include <float.h>
#include <math.h>

#pragma STDC FENV_ACCESS ON

#define GIVES(call) (errno = 0, SAME(real(call)), SAME(errno))
#define EITHER_ZERO(call) SAME(real(fabsl(call)))

#define TESTS(T, s, LIMIT) \
  static void test##s(int stride) { \
    static const T values[] = {0, 2.5, -0.0, -1.5, 0.5, LIMIT##_MAX, 7, LIMIT##_TRUE_MIN * 3, 0.1, -LIMIT##_MIN, INFINITY, 1, NAN}; \
    static const int powers[] = {0, -1, 3, -LIMIT##_MAX_EXP - 3, LIMIT##_MAX_EXP, INT32_MIN, INT32_MAX}; \
    for (int i = stride - 1, n; i < COUNT(values); i += stride) { \
      T x = values[i], whole; \
      GIVES(fabs##s(x)), GIVES(sqrt##s(x)), GIVES(floor##s(x)), GIVES(ceil##s(x)), GIVES(trunc##s(x)), GIVES(round##s(x)), GIVES(roundeven##s(x)); \
      GIVES(rint##s(x)), GIVES(nearbyint##s(x)), GIVES(logb##s(x)), GIVES(ilogb##s(x)), GIVES(modf##s(x, &whole)), GIVES(whole); \
      GIVES(frexp##s(x, &n)), SAME(n), SAME(__fpclassify##s(x)), SAME(!__signbit##s(x)), SAME(!__isnan##s(x)), SAME(__isinf##s(x)), SAME(__finite##s(x)); \
      if (fabs##s(x) < 100) \
        SAME(lrint##s(x)), SAME(llrint##s(x)), SAME(lround##s(x)), SAME(llround##s(x)); \
      EACH(p, powers) GIVES(ldexp##s(x, powers[p])), GIVES(scalbn##s(x, powers[p])), GIVES(scalbln##s(x, powers[p] * 2L)); \
      for (int j = 0; j < COUNT(values); j += stride) { \
        T y = values[j]; \
        GIVES(copysign##s(x, y)), EITHER_ZERO(fmin##s(x, y)), EITHER_ZERO(fmax##s(x, y)), GIVES(fdim##s(x, y)), GIVES(fmod##s(x, y)); \
        GIVES(nextafter##s(x, y)), GIVES(nexttoward##s(x, y)), SAME(real(fma##s(x, y, -x))); \
        if (stride == 1) \
          GIVES(remainder##s(x, y)), n = 0, whole = remquo##s(x, y, &n), SAME(real(whole)), SAME(whole == whole ? n % 8 : 0); \
        T _Complex product = __builtin_complex(x, y) * __builtin_complex(y, (T)1); \
        SAME(real(__real product)), SAME(real(__imag product)); \
      } \
    } \
    GIVES(nan##s("")); \
    for (int n = -3; n < 6; n += 4) \
      GIVES(__builtin_powi##s(values[8], n)); \
  }

TESTS(float, f, FLT)
TESTS(double, , DBL)
TESTS(long double, l, LDBL)

int main(void) {
  static const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  EACH(m, modes) {
    SAME(fesetround(modes[m])), SAME(fegetround());
    testf(m ? 2 : 1), test(m ? 3 : 1), testl(m ? 4 : 1);
  }
  fenv_t saved;
  SAME(fesetround(-1)), SAME(feclearexcept(FE_ALL_EXCEPT)), SAME(feraiseexcept(FE_INVALID)), SAME(fegetenv(&saved)), SAME(fesetenv(FE_DFL_ENV));
  SAME(fegetround()), SAME(fesetenv(&saved)), SAME(feholdexcept(&saved)), SAME(feupdateenv(&saved)), SAME(fegetround()), SAME(fetestexcept(FE_INVALID));
}
