// Complex products and integer powers, which compilers leave to their runtime library.
// Quotients are left out: each such library rounds them differently.
#include <cupel_real.h>

extern "C" {
float hypotf(float, float), atan2f(float, float);
double hypot(double, double), atan2(double, double);
long double hypotl(long double, long double), atan2l(long double, long double);
}

namespace {

template <class T> T unit(T x) { return with_sign(T(is_infinite(x)), x); }
template <class T> T or_zero(T x) { return x != x ? with_sign(T(0), x) : x; }

// Annex G: a product with an infinity in it is infinite, though its parts come out as NaNs.
template <class Complex, class T> Complex product(T a, T b, T c, T d) {
  T real = a * c - b * d, imaginary = a * d + b * c;
  bool left = is_infinite(a) | is_infinite(b), right = is_infinite(c) | is_infinite(d);
  bool overflowed = is_infinite(a * c) | is_infinite(b * d) | is_infinite(a * d) | is_infinite(b * c);
  if ((real == real) | (imaginary == imaginary) | !(left | right | overflowed))
    return {real, imaginary};
  auto tame = [](bool infinite, T x) { return infinite ? unit(x) : or_zero(x); };
  a = tame(left, a), b = tame(left, b), c = tame(right, c), d = tame(right, d);
  return {infinity<T> * (a * c - b * d), infinity<T> * (a * d + b * c)};
}

template <class T> T repeated_squaring(T x, int exponent) {
  T result = 1;
  for (unsigned rest = exponent < 0 ? -unsigned(exponent) : exponent; rest != 0; rest >>= 1, x *= x)
    result = rest & 1 ? result * x : result;
  return exponent < 0 ? 1 / result : result;
}

} // namespace

MODEL float _Complex __mulsc3(float a, float b, float c, float d) { return product<float _Complex>(a, b, c, d); }
MODEL double _Complex __muldc3(double a, double b, double c, double d) { return product<double _Complex>(a, b, c, d); }
MODEL long double _Complex __mulxc3(long double a, long double b, long double c, long double d) {
  return product<long double _Complex>(a, b, c, d);
}
MODEL_ALIAS(__mulxc3, __multc3)

MODEL float cabsf(float _Complex z) { return hypotf(__real z, __imag z); }
MODEL double cabs(double _Complex z) { return hypot(__real z, __imag z); }
MODEL long double cabsl(long double _Complex z) { return hypotl(__real z, __imag z); }
MODEL float cargf(float _Complex z) { return atan2f(__imag z, __real z); }
MODEL double carg(double _Complex z) { return atan2(__imag z, __real z); }
MODEL long double cargl(long double _Complex z) { return atan2l(__imag z, __real z); }

MODEL float __powisf2(float x, int exponent) { return repeated_squaring(x, exponent); }
MODEL double __powidf2(double x, int exponent) { return repeated_squaring(x, exponent); }
MODEL long double __powixf2(long double x, int exponent) { return repeated_squaring(x, exponent); }
