// Runs the enclosures natively, to see that each of glibc's results lies inside its own, for
// constant and unknown arguments, in every type and direction. The primitives here propose
// glibc's result, and note whether any assumption rejects it.
#include <cupel_real.h>

#undef MODEL_REAL
#define MODEL_REAL(name, Result, ...) \
  namespace singles { Result name __VA_ARGS__ } namespace doubles { Result name __VA_ARGS__ } namespace longs { Result name __VA_ARGS__ }
#include "../libm/enclosed.cpp"

extern "C" int printf(const char *, ...), fesetround(int), fegetround(), atoi(const char *);
extern "C" void *dlsym(void *, const char *);

static const int modes[] = {0xc00, 0, 0x800, 0x400};
static bool constant, rejected, hidden;
static uint64_t proposal[2];
static int words_taken, failures;

template <class F> static F *real(const char *name, const char *suffix) {
  char symbol[16];
  snprintf(symbol, sizeof symbol, "%s%s", name, suffix);
  return (F *)dlsym(nullptr, symbol);
}

extern "C" {
void __cupel_assume(bool condition) { rejected |= !condition; }
bool __cupel_is_constant(uint64_t) { return constant; }
uint64_t __cupel_hidden() { return hidden; }
uint64_t __cupel_either(bool condition, uint64_t a, uint64_t b) { return condition ? a : b; }
void __cupel_approximates(const char *) {}
void __cupel_show(const char *, double) {}
uint64_t __cupel_uninterpreted(const char *name, uint64_t key) { return strchr(name, ' ') ? key : proposal[words_taken++]; }
void __cupel_set_rounding(int direction) { fesetround(modes[direction]); }

int __cupel_get_rounding() {
  int direction = 0;
  while (modes[direction] != fegetround())
    direction++;
  return direction;
}

double __cupel_reference(const char *name, double x, double y) {
  int kept = errno;
  double value = real<long double(long double, long double)>(name, "l")(x, y);
  return errno = kept, value;
}
}

static uint64_t draw() {
  static uint64_t state = 1;
  return state ^= state << 13, state ^= state >> 7, state ^= state << 17;
}

template <class T> static T argument() {
  static const T points[] = {0, 1, 2, 0.5, 3, 10, 1000, 49, T(PI / 2), T(PI), 88.72, 709.78, 745, 103.9, 171.6, largest<T>, least_normal<T>, infinity<T>, not_a_number<T>};
  T x = points[draw() % (sizeof points / sizeof *points)], fraction = T(draw() >> 1) / 0x1p63;
  switch (draw() % 6) {
  case 0: x = is_finite(x) && x != 0 ? from_bits<T>(bits_of(x) + draw() % 3 - 2) : x; break;
  case 1: x = scaled(fraction, draw() % (2 * most_exponent<T> + 80) - most_exponent<T> - 80); break;
  case 2: x = scaled(fraction, draw() % 20 - 8); break;
  case 3: x = draw() % 40;
  }
  return draw() % 3 ? x : -x;
}

template <class T, class Model> static void test(const char *name, const char *suffix, int rounds, int sign_of_mirror, Model model) {
  auto *library = real<T(T, T)>(name, suffix);
  for (int round = 0; round < rounds; round++) {
    T x = argument<T>(), y = argument<T>();
    int mode = modes[round % 8 < 4 ? round % 4 : TO_NEAREST];
    fesetround(mode), errno = 0, constant = draw() & 1;
    T wanted = library(x, y);
    int error = errno;
    bool allowed = false;
    for (int attempt = 0; attempt < 4 && !allowed; attempt++) {
      unsigned __int128 bits = bits_of(attempt & 1 ? -wanted : wanted);
      proposal[0] = bits, proposal[1] = bits >> 64, words_taken = 0, rejected = false, hidden = attempt & 2, errno = 0;
      T got = model(x, y);
      allowed = !rejected && errno == error && (wanted != wanted ? got != got : bits_of(got) == bits_of(wanted));
    }
    allowed &= mode != 0 || !sign_of_mirror || wanted != wanted || library(-x, y) == sign_of_mirror * wanted;
    fesetround(0);
    if (!allowed && failures++ < 40)
      printf("%s%s(%.21Lg, %.21Lg) = %.21Lg, errno %d, mode %#x, constant %d\n", name, suffix, (long double)x, (long double)y, (long double)wanted, error, mode, constant);
  }
}

#define TEST(name, mirror, ...) \
  test<float>(#name, "f", rounds, mirror, [](float x, float y) { return singles::name(__VA_ARGS__); }); \
  test<double>(#name, "", rounds, mirror, [](double x, double y) { return doubles::name(__VA_ARGS__); }); \
  test<long double>(#name, "l", rounds, mirror, [](long double x, long double y) { return longs::name(__VA_ARGS__); });

extern "C" int main(int, char **argv) {
  int rounds = atoi(argv[1]);
  TEST(sin, -1, x) TEST(cos, 1, x) TEST(tan, -1, x) TEST(asin, -1, x) TEST(acos, 0, x) TEST(atan, -1, x) TEST(atan2, -1, x, y)
  TEST(sinh, -1, x) TEST(cosh, 1, x) TEST(tanh, -1, x) TEST(asinh, -1, x) TEST(acosh, 0, x) TEST(atanh, -1, x)
  TEST(exp, 0, x) TEST(exp2, 0, x) TEST(exp10, 0, x) TEST(expm1, 0, x) TEST(log, 0, x) TEST(log2, 0, x) TEST(log10, 0, x) TEST(log1p, 0, x)
  TEST(pow, 0, x, y) TEST(hypot, 1, x, y) TEST(cbrt, -1, x) TEST(erf, -1, x) TEST(erfc, 0, x) TEST(tgamma, 0, x) TEST(lgamma, 0, x)
  return failures != 0;
}
