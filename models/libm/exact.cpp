// The functions whose results IEEE 754 fixes. errno is set as glibc sets it.
#include <cupel_real.h>

namespace {

OPERATION(floored, floor) OPERATION(ceiling, ceil) OPERATION(rounded, round) OPERATION(integral, nearbyint)
OPERATION(lesser, fmin) OPERATION(greater, fmax)

template <class T> bool cannot_divide(T x, T y) { return !__builtin_isunordered(x, y) & (is_infinite(x) | (y == 0)); }

// Gives the last `bits` bits of the quotient too.
template <int bits, class T> T nearest_remainder(T x, T y, int &quotient) {
  quotient = 0, y = magnitude(y);
  report(cannot_divide(x, y), EDOM);
  if (!is_finite(x) | !(y > 0))
    return not_a_number<T>;
  T rest = y <= largest<T> / (1 << bits) ? modulo(magnitude(x), y * (1 << bits)) : magnitude(x);
  for (int weight = 1 << (bits - 1); weight > 0; weight /= 2)
    if ((y <= largest<T> / weight) & (rest >= y * weight))
      rest = magnitude(rest - y * weight), quotient += weight;
  if ((rest > y - rest) | ((rest == y - rest) & quotient))
    rest -= y, quotient++;
  return is_negative(x) ? -rest : rest;
}

template <class T> T scale_reporting(T x, long by) {
  T result = scaled(x, by);
  report(is_finite(x) & (x != 0) & (is_infinite(result) | (result == 0)), ERANGE);
  return result;
}

template <class T, class Goal> T step(T x, Goal goal) {
  if (__builtin_isunordered(x, goal) | (x == goal))
    return x != x ? x + x : T(goal);
  T next =
      x == 0 ? with_sign(from_bits<T>(1), T(goal < 0 ? -1 : 1)) : from_bits<T>((x < goal) == (x > 0) ? bits_of(x) + 1 : bits_of(x) - 1);
  report((x != 0) & (is_infinite(next) | (magnitude(next) < least_normal<T>)), ERANGE);
  return next;
}

// A number that does not fit gives an unspecified result, which is not a fault.
template <class Integer, class T> Integer to_integer(T whole) {
  constexpr T limit = T(Integer(1) << (8 * sizeof(Integer) - 2)) * 2;
  return (whole >= -limit) & (whole < limit) ? Integer(whole) : Integer(__cupel_hidden());
}

template <class T> T rounded_to_even(T x) {
  int direction = __cupel_get_rounding();
  __cupel_set_rounding(TO_NEAREST);
  x = integral(x);
  __cupel_set_rounding(direction);
  return x;
}

template <class T> int binary_exponent(T x) {
  int exponent;
  fraction_of(x, exponent);
  return exponent - 1;
}

#if defined(__x86_64__) || defined(__i386__)
enum { EXPONENT_OF_ZERO = INT_MIN, EXPONENT_OF_NAN = INT_MIN };
#else
enum { EXPONENT_OF_ZERO = -INT_MAX, EXPONENT_OF_NAN = INT_MAX };
#endif

} // namespace

MODEL_REAL(fabs, T, (T x) { return magnitude(x); })
MODEL_REAL(copysign, T, (T x, T y) { return with_sign(x, y); })
MODEL_REAL(fmin, T, (T x, T y) { return lesser(x, y); })
MODEL_REAL(fmax, T, (T x, T y) { return greater(x, y); })
MODEL_REAL(fma, T, (T x, T y, T z) { return fused(x, y, z); })
MODEL_REAL(sqrt, T, (T x) { return report(x < 0, EDOM), root(x); })
MODEL_REAL(fmod, T, (T x, T y) { return report(cannot_divide(x, y), EDOM), modulo(x, y); })
MODEL_REAL(nan, T, (const char *payload) { return strlen(payload), not_a_number<T>; })

MODEL_REAL(fdim, T, (T x, T y) {
  T difference = x <= y ? 0 : x - y;
  report(is_infinite(difference) & is_finite(x) & is_finite(y), ERANGE);
  return difference;
})

MODEL_REAL(remainder, T, (T x, T y) {
  int quotient;
  return nearest_remainder<1>(x, y, quotient);
})
MODEL_ALIAS(remainder, drem)

MODEL_REAL(remquo, T, (T x, T y, int *quotient) {
  T rest = nearest_remainder<3>(x, y, *quotient);
  *quotient *= is_negative(x) == is_negative(y) ? 1 : -1;
  return rest;
})

MODEL_REAL(floor, T, (T x) { return floored(x); })
MODEL_REAL(ceil, T, (T x) { return ceiling(x); })
MODEL_REAL(trunc, T, (T x) { return truncated(x); })
MODEL_REAL(round, T, (T x) { return rounded(x); })
MODEL_REAL(roundeven, T, (T x) { return rounded_to_even(x); })
MODEL_REAL(rint, T, (T x) { return integral(x); })
MODEL_REAL(nearbyint, T, (T x) { return integral(x); })
MODEL_REAL(lrint, long, (T x) { return to_integer<long>(integral(x)); })
MODEL_REAL(llrint, long long, (T x) { return to_integer<long long>(integral(x)); })
MODEL_REAL(lround, long, (T x) { return to_integer<long>(rounded(x)); })
MODEL_REAL(llround, long long, (T x) { return to_integer<long long>(rounded(x)); })

MODEL_REAL(modf, T, (T x, T *whole) {
  *whole = truncated(x);
  return with_sign(is_infinite(x) ? T(0) : x - *whole, x);
})

MODEL_REAL(frexp, T, (T x, int *exponent) {
  *exponent = 0;
  return is_finite(x) & (x != 0) ? fraction_of(x, *exponent) : x + x;
})

MODEL_REAL(ldexp, T, (T x, int by) { return scale_reporting(x, by); })
MODEL_REAL(scalbn, T, (T x, int by) { return scale_reporting(x, by); })
MODEL_REAL(scalbln, T, (T x, long by) { return scale_reporting(x, by); })
MODEL_REAL(logb, T, (T x) { return x == 0 ? -infinity<T> : is_finite(x) ? T(binary_exponent(x)) : magnitude(x + x); })

MODEL_REAL(ilogb, int, (T x) {
  report(!is_finite(x) | (x == 0), EDOM);
  return x == 0 ? EXPONENT_OF_ZERO : x != x ? EXPONENT_OF_NAN : is_infinite(x) ? INT_MAX : binary_exponent(x);
})

MODEL_REAL(nextafter, T, (T x, T goal) { return step(x, goal); })
MODEL_REAL(nexttoward, T, (T x, long double goal) { return step(x, goal); })

// What glibc's classification macros call, where they use no builtin.
MODEL_REAL(__fpclassify, int, (T x) { return __builtin_fpclassify(0, 1, 4, 3, 2, x); })
MODEL_REAL(__signbit, int, (T x) { return is_negative(x); })
MODEL_REAL(__isnan, int, (T x) { return x != x; })
MODEL_REAL(__isinf, int, (T x) { return (x == infinity<T>) - (x == -infinity<T>); })
MODEL_REAL(__finite, int, (T x) { return is_finite(x); })
MODEL_ALIAS(__isnan, isnan)
MODEL_ALIAS(__isnanf, isnanf)
MODEL_ALIAS(__isnanl, isnanl)
MODEL_ALIAS(__isinf, isinf)
MODEL_ALIAS(__isinff, isinff)
MODEL_ALIAS(__isinfl, isinfl)
MODEL_ALIAS(__finite, finite)
MODEL_ALIAS(__finitef, finitef)
MODEL_ALIAS(__finitel, finitel)
