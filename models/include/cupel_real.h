// What lets a model of libm be written once for float, double and long double.
#ifndef CUPEL_REAL_H
#define CUPEL_REAL_H

#include <cupel_libc.h>
#include <float.h>

// Defines name, namef and namel. T is the float type, and the rest is parameters and a body.
#define MODEL_REAL(name, Result, ...) \
  namespace singles { extern "C" Result name##f __VA_ARGS__ } \
  namespace doubles { extern "C" Result name __VA_ARGS__ } \
  namespace longs { extern "C" Result name##l __VA_ARGS__ }

namespace singles { using T = float; }
namespace doubles { using T = double; }
namespace longs { using T = long double; }

namespace {

// Each of these is one exact operation of the engine.
#define OPERATION(name, builtin) \
  template <class... More> float name(float x, More... more) { return __builtin_##builtin##f(x, more...); } \
  template <class... More> double name(double x, More... more) { return __builtin_##builtin(x, more...); } \
  template <class... More> long double name(long double x, More... more) { return __builtin_##builtin##l(x, more...); }

OPERATION(magnitude, fabs)
OPERATION(with_sign, copysign) OPERATION(truncated, trunc) OPERATION(root, sqrt) OPERATION(modulo, fmod) OPERATION(fused, fma)

    template <class T>
    constexpr T of(float f, double d, long double l) {
  return sizeof(T) == sizeof f ? T(f) : __is_same(T, double) ? T(d) : T(l);
}

template <class T> constexpr int precision = of<T>(FLT_MANT_DIG, DBL_MANT_DIG, LDBL_MANT_DIG);
template <class T> constexpr int most_exponent = of<T>(FLT_MAX_EXP, DBL_MAX_EXP, LDBL_MAX_EXP);
template <class T> constexpr int least_exponent = 3 - most_exponent<T>;
template <class T> constexpr T largest = __is_same(T, float) ? T(FLT_MAX) : __is_same(T, double) ? T(DBL_MAX) : T(LDBL_MAX);
template <class T> constexpr T least_normal = __is_same(T, float) ? T(FLT_MIN) : __is_same(T, double) ? T(DBL_MIN) : T(LDBL_MIN);
template <class T> constexpr T infinity = __builtin_inff();
template <class T> constexpr T not_a_number = __builtin_nanf("");

template <class T> bool is_finite(T x) { return magnitude(x) < infinity<T>; }
template <class T> bool is_infinite(T x) { return magnitude(x) == infinity<T>; }
template <class T> bool is_negative(T x) { return __builtin_signbit(x); }
template <class T> bool is_whole(T x) { return truncated(x) == x; }

// A float's bits, with no explicit leading 1, so that neighbours differ by one.
template <class T> constexpr int stored_bits = precision<T> == 64 ? 80 : 8 * sizeof(T);
template <class T> using Bits = unsigned _BitInt(stored_bits<T> > 64 ? 128 : stored_bits<T>);
template <class T> constexpr Bits<T> fraction_mask = (Bits<T>(1) << (precision<T> - 1)) - 1;

template <class T> Bits<T> bits_of(T x) {
  Bits<T> bits = 0;
  __builtin_memcpy(&bits, &x, stored_bits<T> / 8);
  if constexpr (precision<T> == 64)
    return bits >> 64 << 63 | (bits & fraction_mask<T>);
  return bits;
}

template <class T> T from_bits(Bits<T> bits) {
  if constexpr (precision<T> == 64)
    bits = bits >> 63 << 64 | Bits<T>((bits >> 63 & 0x7fff) != 0) << 63 | (bits & fraction_mask<T>);
  T x;
  __builtin_memcpy(&x, &bits, stored_bits<T> / 8);
  return x;
}

// The exponent must be that of a normal number.
template <class T> T power_of_two(int exponent) { return from_bits<T>(Bits<T>(exponent + most_exponent<T> - 1) << (precision<T> - 1)); }

// Splits a finite number other than 0 into a power of two and a fraction of at least a half.
template <class T> T fraction_of(T x, int &exponent) {
  bool tiny = magnitude(x) < least_normal<T>;
  Bits<T> bits = bits_of(magnitude(tiny ? x * power_of_two<T>(precision<T>) : x));
  exponent = int(bits >> (precision<T> - 1)) - (most_exponent<T> - 2) - tiny * precision<T>;
  return with_sign(from_bits<T>((bits & fraction_mask<T>) | bits_of(T(0.5))), x);
}

inline long clamp(long n, long least, long most) { return n < least ? least : n > most ? most : n; }

// The exponent goes as far as it exactly can, and one multiplication does the rest, so it rounds once.
template <class T> T scaled(T x, long by) {
  if (!is_finite(x) | (x == 0))
    return x + x;
  int exponent;
  T fraction = fraction_of(x, exponent);
  long wanted = exponent + clamp(by, -4 * most_exponent<T>, 4 * most_exponent<T>),
       exact = clamp(wanted, least_exponent<T>, most_exponent<T>);
  T near = with_sign(from_bits<T>((bits_of(fraction) & fraction_mask<T>) | bits_of(power_of_two<T>(exact - 1))), x);
  return wanted == exact ? near : near * power_of_two<T>(clamp(wanted - exact, -precision<T> - 2, 2));
}

} // namespace

#endif
