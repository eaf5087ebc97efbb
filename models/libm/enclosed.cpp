// The functions that libraries only approximate. A result is an arbitrary function of the
// arguments, held to the special cases of Annex F and to bounds that any good library meets:
// a few ulps around the true value for constants, and steps along a monotonic stretch otherwise.
#include <cupel_real.h>

namespace {

constexpr double INF = infinity<double>, PI = 0x1.921fb54442d18p1;

void suppose(bool premise, bool conclusion) { __cupel_assume(!premise | conclusion); }

template <class T> bool is_constant(T x) { return __cupel_is_constant(__builtin_bit_cast(uint64_t, double(x))) && double(x) == x; }

// One call of a function. The bounds are worked out to nearest, whatever the caller's direction.
template <class T> struct Call {
  const char *name;
  double slack = 1;
  int direction = __cupel_get_rounding();
  bool nearest = direction == TO_NEAREST, approximate = false;

  explicit Call(const char *name) : name(name) { __cupel_set_rounding(TO_NEAREST); }

  double reference(double x, double y = 0) const { return __cupel_reference(name, x, y); }

  uint64_t fold(uint64_t key, T x) const {
    if constexpr (stored_bits<T> > 64)
      key = __cupel_uninterpreted("libm's key", key ^ uint64_t(bits_of(x) >> 64));
    return key ^ uint64_t(bits_of(x));
  }

  // Distinct arguments can have distinct keys, so no function is left out.
  T arbitrary(uint64_t key, bool is_one_argument) const {
    if (is_one_argument && nearest && precision<T> <= DBL_MANT_DIG)
      key |= __is_same(T, float) ? ~0ULL << 32 : 0; // which is no double's, being a NaN
    else
      key = __cupel_uninterpreted("libm's key", key) ^ (8 * precision<T> + direction);
    Bits<T> bits = __cupel_uninterpreted(name, key);
    if constexpr (stored_bits<T> > 64)
      bits |= Bits<T>(__cupel_uninterpreted(name, ~key)) << 64;
    T result = from_bits<T>(bits);
    __cupel_assume(result == result);
    return result;
  }

  T arbitrary(T x) const { return arbitrary(fold(0, x), true); }
  T arbitrary(T x, T y) const { return arbitrary(fold(__cupel_uninterpreted("libm's key", fold(0, x)), y), false); }

  // The least that a library may give where the reference is v.
  T at_least(double v) const {
    constexpr bool single = __is_same(T, float), wide = precision<T> > DBL_MANT_DIG;
    constexpr double tolerance = single ? 0x1p-21 : 0x1p-50, tiny = single ? 0x1p-146 : 0x1p-1071;
    if (v > largest<T> || v == INF)
      return !wide & nearest & (v / 2 > largest<T>) ? infinity<T> : T(single ? FLT_MAX : DBL_MAX) * T(0.75);
    double bound = v - magnitude(v) * tolerance * slack - tiny * slack;
    return bound < -largest<T> ? -infinity<T> : T(bound);
  }

  T at_most(double v) const { return -at_least(-v); }

  void keep_near(T result, double v) const {
    __cupel_assume((result >= at_least(v)) & (result <= at_most(v)) & (is_negative(result) == is_negative(v)));
  }

  // Bounds the result by the function's values at steps along a stretch where it is monotonic.
  template <class F> void follow(T x, T result, double from, double to, F function) const {
    static constexpr double steps[] = {0,   0x1p-120, 0x1p-20, 0x1p-10, 0x1p-7, 0x1p-4, 0.125,  0.25,   0.5,     0.75,    0.875,   1,   1.5,
                                       2,   3,        4,       5,       8,      10,     16,     32,     64,      80,      100,     120, 256,
                                       700, 1000,     1100,    0x1p14,  0x1p16, 1e6,    0x1p32, 0x1p64, 0x1p127, 0x1p500, 0x1p1023};
    bool rises = function(from) < function(to), inside = (x >= T(from)) & (x <= T(to)), holds = true;
    auto pass = [&](double at) {
      double v = function(at);
      holds &= !(rises ? x >= T(at) : x <= T(at)) | (result >= at_least(v));
      holds &= !(rises ? x <= T(at) : x >= T(at)) | (result <= at_most(v));
    };
    pass(from), pass(to);
    for (double step : steps)
      for (double at = step; step <= largest<T>; at = -at) {
        if (at > from && at < to)
          pass(at);
        if (at <= 0)
          break;
      }
    suppose(inside, holds);
  }

  // An underflow, or an overflow that was rounded down, may set errno. The other errors must.
  T finish(T result, bool arguments_finite, bool arguments_ordered) const {
    __cupel_set_rounding(direction);
    bool extreme = (magnitude(result) < least_normal<T>) | (magnitude(result) == largest<T>);
    report((result != result) & arguments_ordered, EDOM);
    report(arguments_finite & (is_infinite(result) | (extreme & approximate & __cupel_hidden())), ERANGE);
    if (approximate)
      __cupel_approximates(name), __cupel_show(name, result);
    return result;
  }
};

enum Symmetry { NONE, ODD, EVEN };

// An odd or even function is described from 0 up. Every number here is a float.
struct Shape {
  Symmetry symmetry = NONE;
  double from = -INF, to = INF;     // the domain
  double least = -INF, most = INF;  // the range
  double stretches[3][2] = {};      // where it is monotonic; all of the domain if there is none
  bool shrinks = false;             // the result is no larger than the argument
  double slack = 1;
};

template <class T> T bounded(Call<T> &call, const Shape &shape, T x, T key) {
  T result = call.arbitrary(key);
  call.approximate = true;
  auto function = [&](double at) { return call.reference(at); };
  if (is_constant(x))
    call.keep_near(result, function(x));
  else if (shape.stretches[0][0] == shape.stretches[0][1])
    call.follow(x, result, shape.symmetry ? 0 : shape.from, shape.to, function);
  else
    for (auto &stretch : shape.stretches)
      if (stretch[0] != stretch[1])
        call.follow(x, result, stretch[0], stretch[1], function);
  T least = call.nearest | (shape.least == 0) ? T(shape.least) : call.at_least(shape.least);
  T most = call.nearest ? T(shape.most) : call.at_most(shape.most);
  if (precision<T> > DBL_MANT_DIG && !is_whole(shape.most))
    least = shape.least == 0 ? 0 : call.at_least(shape.least), most = call.at_most(shape.most);
  __cupel_assume((result >= least) & (result <= most) & !((shape.least == 0) & is_negative(result)));
  suppose(shape.shrinks & call.nearest, magnitude(result) <= x);
  return result;
}

template <class T> T evaluate(Call<T> &call, const Shape &shape, T x, T key) {
  if (!((x >= shape.from) & (x <= shape.to)))
    return not_a_number<T>;
  // Annex F fixes the values at these points, where they are whole, infinite or NaN.
  static constexpr double points[] = {0, 1, -1, INF, -INF};
  for (double point : points) {
    if (point < (shape.symmetry ? 0 : shape.from) || point > shape.to)
      continue;
    double v = call.reference(point);
    bool fixed = v != v || v == 0 || is_infinite(v) || (is_whole(v) && (magnitude(point) != 1 || call.nearest));
    bool rounded = (point == shape.from || point == shape.to) && precision<T> <= DBL_MANT_DIG && call.nearest;
    if ((fixed | rounded) & (x == point))
      return point == 0 && v != call.reference(-0.0) ? with_sign(T(v), x) : point == 0 && v == 0 ? x : T(v);
  }
  return bounded(call, shape, x, key);
}

// More is what else is known of a result, from the argument (or its magnitude) and the result.
template <class T, class More> T unary(const char *name, T x, const Shape &shape, More more) {
  Call<T> call(name);
  call.slack = shape.slack;
  T at = shape.symmetry ? magnitude(x) : x, result = evaluate(call, shape, at, call.nearest ? at : x);
  if (call.approximate)
    result = more(call, at, result);
  return call.finish(shape.symmetry == ODD && is_negative(x) ? -result : result, is_finite(x), x == x);
}

template <class T> T unary(const char *name, T x, const Shape &shape) {
  return unary(name, x, shape, [](Call<T> &, T, T result) { return result; });
}

template <class T> T exponential(const char *name, T x, T at_zero) {
  return unary(name, x, {.least = double(at_zero) - 1}, [=](Call<T> &call, T, T result) {
    suppose(call.nearest, x > 0 ? result >= at_zero : result <= at_zero);
    bool exact = name[3] == '2' && is_whole(x) & (magnitude(x) < most_exponent<T> - 2);
    call.approximate = !exact;
    return exact ? power_of_two<T>(x) : result;
  });
}

template <class T> T logarithm(const char *name, T x) {
  return unary(name, x, {.from = 0}, [=](Call<T> &call, T, T result) {
    constexpr T limit = 2 * most_exponent<T>;
    __cupel_assume((x > 1 ? result > 0 : result < 0) & (magnitude(result) < limit));
    int exponent;
    if (name[3] == '2' && call.nearest && fraction_of(x, exponent) == 0.5)
      return call.approximate = false, T(exponent - 1);
    double power = 1;
    for (int n = 1; name[3] == '1' && precision<T> <= DBL_MANT_DIG && n <= 22; n++)
      suppose(call.nearest & (x == (power *= 10)), result == n);
    return result;
  });
}

template <class T> T finite(Call<T> &, T, T result) { return __cupel_assume(is_finite(result)), result; }

constexpr Shape SINE = {ODD, -INF, INF, -1, 1, {{0, 1.5703125}, {1.578125, 4.703125}, {4.71875, 7.84375}}, true};
constexpr Shape COSINE = {EVEN, -INF, INF, -1, 1, {{0, 3.140625}, {3.15625, 6.28125}}};

// Both gamma functions have poles at the whole numbers up to 0.
template <class T> T gamma(const char *name, T x, T at_pole, const Shape &shape) {
  if ((x < 0) & is_whole(x))
    return report(is_finite(x) | (at_pole != at_pole), at_pole != at_pole ? EDOM : ERANGE), at_pole;
  if (x != 2)
    return unary(name, x, shape);
  return name[0] == 't' ? 1 : (__cupel_get_rounding() == DOWNWARD) & __cupel_hidden() ? -0.0 : 0;
}

// Multiplies out a small whole power, and says whether no rounding was needed.
template <class T> T multiplied(T x, int count, bool &exact) {
  T product = x;
  exact = true;
  for (int i = 1; i < count; i++) {
    T next = product * x;
    if (is_constant(x))
      exact &= fused(product, x, -next) == 0;
    product = next;
  }
  if (!is_constant(x))
    exact = (bits_of(x) & fraction_mask<T> >> (precision<T> / count - 1)) == 0;
  exact &= (product >= least_normal<T> * power_of_two<T>(precision<T>)) & is_finite(product);
  return product;
}

template <class T> bool are_close(T a, T b, int ulps) { return (bits_of(a) - bits_of(b) + ulps) <= Bits<T>(2 * ulps); }

// Libraries give a power exactly when it can be represented.
template <class T> T positive_power(Call<T> &call, T x, T y, T result) {
  constexpr int MOST_CONSTANT = 128, MOST_SYMBOLIC = 8;
  bool exact = false, known_x = is_constant(x), known_y = is_constant(y);
  int exponent;
  if (known_x && fraction_of(x, exponent) == 0.5 && call.nearest && is_whole(y) & (magnitude(y) < 1 << 15)) {
    long shift = long(y) * (exponent - 1);
    report(shift < least_exponent<T> - precision<T>, ERANGE);
    return scaled(T(1), shift);
  }
  if (known_y && call.nearest && y >= 1 && y <= (known_x ? MOST_CONSTANT : MOST_SYMBOLIC) && is_whole(y)) {
    T product = multiplied(x, y, exact);
    if (exact)
      return product;
    suppose(!known_x & (product >= least_normal<T>) & is_finite(product), are_close(result, product, 2 * y));
  }
  if (known_y && call.nearest && y == 0.5) {
    if (known_x && x >= 1 && fused(root(x), root(x), -x) == 0)
      return root(x);
    __cupel_assume(are_close(result, root(x), 2));
  }
  call.approximate = true;
  if (known_x && known_y) {
    call.keep_near(result, call.reference(x, y));
  } else if (known_y) {
    call.follow(x, result, 0, INF, [&](double at) { return call.reference(at, y); });
  } else if (known_x) {
    call.follow(y, result, -INF, INF, [&](double at) { return call.reference(x, at); });
    T product = x;
    for (int n = 1; n < MOST_CONSTANT && (product = multiplied(x, n, exact), exact); n++)
      suppose(call.nearest & (y == n), result == product);
  }
  __cupel_assume(!is_negative(result));
  suppose(call.nearest, (x > 1) == (y > 0) ? result >= 1 : result <= 1);
  return result;
}

template <class T> T power(T x, T y) {
  Call<T> call("pow");
  T base = magnitude(x), result;
  bool negates = is_negative(x) && is_finite(y) & is_whole(y) & !is_whole(y / 2) & (magnitude(y) >= 1);
  if ((y == 0) | (x == 1) | ((base == 1) & is_whole(y)))
    result = 1;
  else if (__builtin_isunordered(x, y) | ((x < 0) & is_finite(x) & !is_whole(y)))
    result = not_a_number<T>;
  else if ((x == 0) | is_infinite(x) | is_infinite(y))
    result = (base > 1) == (y > 0) ? infinity<T> : 0;
  else
    result = positive_power(call, base, y, call.arbitrary(call.nearest ? base : x, y));
  return call.finish(negates ? -result : result, is_finite(x) & is_finite(y), !__builtin_isunordered(x, y));
}

template <class T> T hypotenuse(T x, T y) {
  Call<T> call("hypot");
  T a = magnitude(x), b = magnitude(y), longer = a > b ? a : b, shorter = a > b ? b : a, result = a + b;
  bool known = is_constant(a) && is_constant(b);
  if (is_infinite(a) | is_infinite(b)) {
    result = infinity<T>;
  } else if (known && longer < 1 << 11 && is_whole(a) && is_whole(b) && is_whole(root(double(a * a + b * b)))) {
    result = root(a * a + b * b);
  } else if ((a > 0) & (b > 0)) {
    result = call.arbitrary(longer, shorter), call.approximate = true;
    known ? call.keep_near(result, call.reference(a, b)) : __cupel_assume(!is_negative(result) & (result <= 2 * longer));
    suppose(call.nearest, (result >= longer) & (result <= a + b));
  }
  return call.finish(result, is_finite(x) & is_finite(y), false);
}

template <class T> T angle(T y, T x) {
  Call<T> call("atan2");
  T height = magnitude(y), result = not_a_number<T>;
  if (!__builtin_isunordered(x, y) & !is_negative(x) & ((y == 0) | (is_infinite(x) & is_finite(y)))) {
    result = 0;
  } else if (!__builtin_isunordered(x, y)) {
    result = call.arbitrary(call.nearest ? height : y, x), call.approximate = true;
    // The angle lies between two of the multiples of 45 degrees.
    bool flat = (y == 0) | (is_infinite(x) & is_finite(y)), upright = !flat & ((x == 0) | (is_infinite(y) & is_finite(x)));
    int from = flat ? 4 : upright ? 2 : x > 0 ? height >= x : 2 + (height <= -x), to = from + !(flat | upright | (height == magnitude(x)));
    bool rounds = call.nearest & (precision<T> <= DBL_MANT_DIG) & (from == to);
    for (int i = 0; i <= 4; i++) {
      suppose(from == i, result >= (rounds || i == 0 ? T(i * PI / 4) : call.at_least(i * PI / 4)));
      suppose(to == i,
              result <= (rounds | (call.nearest & (i == 4) & (precision<T> <= DBL_MANT_DIG)) ? T(i * PI / 4) : call.at_most(i * PI / 4)));
    }
    __cupel_assume(!is_negative(result));
    if (is_constant(x) && is_constant(height))
      call.keep_near(result, call.reference(height, x));
  }
  return call.finish(with_sign(result, y), is_finite(x) & is_finite(y), false);
}

} // namespace

MODEL_REAL(sin, T, (T x) { return unary("sin", x, SINE); })
MODEL_REAL(cos, T, (T x) { return unary("cos", x, COSINE); })
MODEL_REAL(sincos, void, (T x, T *sine, T *cosine) { *sine = unary("sin", x, SINE), *cosine = unary("cos", x, COSINE); })
MODEL_REAL(tan, T, (T x) { return unary("tan", x, {.symmetry = ODD, .stretches = {{0, 1.5703125}, {1.578125, 4.703125}}}, finite<T>); })
MODEL_REAL(asin, T, (T x) { return unary("asin", x, {ODD, -1, 1, 0, PI / 2}); })
MODEL_REAL(acos, T, (T x) { return unary("acos", x, {NONE, -1, 1, 0, PI}); })
MODEL_REAL(atan, T, (T x) { return unary("atan", x, {.symmetry = ODD, .least = 0, .most = PI / 2, .shrinks = true}); })
MODEL_REAL(atan2, T, (T y, T x) { return angle(y, x); })

MODEL_REAL(sinh, T, (T x) { return unary("sinh", x, {.symmetry = ODD, .least = 0}); })
MODEL_REAL(cosh, T, (T x) { return unary("cosh", x, {.symmetry = EVEN, .least = 1}); })
MODEL_REAL(tanh, T, (T x) { return unary("tanh", x, {.symmetry = ODD, .least = 0, .most = 1}); })
MODEL_REAL(asinh, T, (T x) { return unary("asinh", x, {.symmetry = ODD, .least = 0}, finite<T>); })
MODEL_REAL(acosh, T, (T x) { return unary("acosh", x, {.from = 1, .least = 0}, finite<T>); })
MODEL_REAL(atanh, T, (T x) { return unary("atanh", x, {ODD, -1, 1, 0}, finite<T>); })

MODEL_REAL(exp, T, (T x) { return exponential("exp", x, T(1)); })
MODEL_REAL(exp2, T, (T x) { return exponential("exp2", x, T(1)); })
MODEL_REAL(exp10, T, (T x) { return exponential("exp10", x, T(1)); })
MODEL_REAL(expm1, T, (T x) { return exponential("expm1", x, T(0)); })
MODEL_REAL(log, T, (T x) { return logarithm("log", x); })
MODEL_REAL(log2, T, (T x) { return logarithm("log2", x); })
MODEL_REAL(log10, T, (T x) { return logarithm("log10", x); })
MODEL_REAL(log1p, T, (T x) { return unary("log1p", x, {.from = -1}, finite<T>); })

MODEL_REAL(pow, T, (T x, T y) { return power(x, y); })
MODEL_REAL(hypot, T, (T x, T y) { return hypotenuse(x, y); })
MODEL_REAL(cbrt, T, (T x) { return unary("cbrt", x, {.symmetry = ODD, .least = 0, .slack = 2}, finite<T>); })

MODEL_REAL(erf, T, (T x) { return unary("erf", x, {.symmetry = ODD, .least = 0, .most = 1}); })
MODEL_REAL(erfc, T, (T x) { return unary("erfc", x, {.least = 0, .most = 2, .slack = 4}); })
MODEL_REAL(tgamma, T, (T x) { return gamma("tgamma", x, not_a_number<T>, {.stretches = {{0, 1.453125}, {1.46875, INF}}, .slack = 8}); })
MODEL_REAL(lgamma, T, (T x) { return gamma("lgamma", x, infinity<T>, {.stretches = {{0, 1.453125}, {1.46875, INF}}, .slack = 8}); })
