/* Integer arithmetic, and integers read from text. */
#include <cupel_libc.h>

/* Negating the least integer is an overflow here, as it is anywhere. */
MODEL int abs(int n) { return n < 0 ? -n : n; }
MODEL long labs(long n) { return n < 0 ? -n : n; }
MODEL long long llabs(long long n) { return n < 0 ? -n : n; }
MODEL_ALIAS(llabs, imaxabs)

typedef struct { int quot, rem; } div_t;
typedef struct { long quot, rem; } ldiv_t;
typedef struct { long long quot, rem; } lldiv_t;

MODEL div_t div(int a, int b) { return (div_t){a / b, a % b}; }
MODEL ldiv_t ldiv(long a, long b) { return (ldiv_t){a / b, a % b}; }
MODEL lldiv_t lldiv(long long a, long long b) { return (lldiv_t){a / b, a % b}; }
MODEL_ALIAS(lldiv, imaxdiv)

MODEL uintmax_t __cupel_scan_integer(const char *text, size_t limit, int base, bool *negative, bool *overflows, const char **end) {
  size_t i = 0;
  while (is_space(peek(text, i, limit)))
    i++;
  int sign = peek(text, i, limit);
  *negative = sign == '-';
  i += (sign == '-') | (sign == '+');
  if ((base == 0 || base == 16) && peek(text, i, limit) == '0' && lower(peek(text, i + 1, limit)) == 'x' &&
      digit_value(peek(text, i + 2, limit)) < 16)
    base = 16, i += 2;
  else if (base == 0)
    base = peek(text, i, limit) == '0' ? 8 : 10;

  uintmax_t n = 0;
  size_t first = i;
  bool lost = false;
  for (int digit; (digit = digit_value(peek(text, i, limit))) < base; i++) {
    lost |= __builtin_mul_overflow(n, (uintmax_t)base, &n);
    lost |= __builtin_add_overflow(n, (uintmax_t)digit, &n);
  }
  *overflows = lost, *end = text + (i == first ? 0 : i);
  return n;
}

struct number {
  uintmax_t magnitude;
  bool negative, overflows;
};

static struct number scan(const char *text, char **end, int base) {
  REQUIRE(base == 0 || within(base, 2, 36), "the base is not 0, or from 2 to 36");
  struct number n;
  const char *stop;
  n.magnitude = __cupel_scan_integer(text, SIZE_MAX, base, &n.negative, &n.overflows, &stop);
  if (end)
    *end = (char *)stop;
  return n;
}

static bool fits(struct number n, uintmax_t most) { return !n.overflows & (n.magnitude <= most + n.negative); }

static uintmax_t with_sign(struct number n) { return __cupel_either(n.negative, -n.magnitude, n.magnitude); }

static intmax_t to_signed(struct number n, intmax_t most) {
  if (fits(n, most))
    return with_sign(n);
  errno = ERANGE;
  return n.negative ? -most - 1 : most;
}

static uintmax_t to_unsigned(struct number n, uintmax_t most) {
  if (!n.overflows & (n.magnitude <= most))
    return with_sign(n);
  errno = ERANGE;
  return most;
}

MODEL long strtol(const char *text, char **end, int base) { return to_signed(scan(text, end, base), LONG_MAX); }
MODEL long long strtoll(const char *text, char **end, int base) { return to_signed(scan(text, end, base), LLONG_MAX); }
MODEL unsigned long strtoul(const char *text, char **end, int base) { return to_unsigned(scan(text, end, base), ULONG_MAX); }
MODEL unsigned long long strtoull(const char *text, char **end, int base) { return to_unsigned(scan(text, end, base), ULLONG_MAX); }
MODEL_ALIAS(strtoll, strtoimax, strtoq)
MODEL_ALIAS(strtoull, strtoumax, strtouq)

/* C23 adds the prefix 0b, and glibc gives the functions other names. */
static struct number scan_c23(const char *text, char **end, int base) {
  char *stop;
  struct number n = scan(text, &stop, base);
  bool lone_zero = stop != text && stop[-1] == '0' && (stop - 1 == text || !is_digit(stop[-2]));
  if ((base == 0 || base == 2) && lone_zero && lower(stop[0]) == 'b' && within(stop[1], '0', '1')) {
    bool negative = n.negative;
    n = scan(stop + 1, &stop, 2);
    n.negative = negative;
  }
  if (end)
    *end = stop;
  return n;
}

MODEL long __isoc23_strtol(const char *text, char **end, int base) { return to_signed(scan_c23(text, end, base), LONG_MAX); }
MODEL long long __isoc23_strtoll(const char *text, char **end, int base) { return to_signed(scan_c23(text, end, base), LLONG_MAX); }
MODEL unsigned long __isoc23_strtoul(const char *text, char **end, int base) { return to_unsigned(scan_c23(text, end, base), ULONG_MAX); }
MODEL unsigned long long __isoc23_strtoull(const char *text, char **end, int base) {
  return to_unsigned(scan_c23(text, end, base), ULLONG_MAX);
}
MODEL_ALIAS(__isoc23_strtoll, __isoc23_strtoimax)
MODEL_ALIAS(__isoc23_strtoull, __isoc23_strtoumax)

/* These have no way to report a number that is too large, so it is undefined. */
static intmax_t unchecked(const char *text, intmax_t most) {
  struct number n = scan(text, NULL, 10);
  __cupel_check(fits(n, most), "overflow", "the number in the text does not fit in the result's type");
  return with_sign(n);
}

MODEL int atoi(const char *text) { return unchecked(text, INT_MAX); }
MODEL long atol(const char *text) { return unchecked(text, LONG_MAX); }
MODEL long long atoll(const char *text) { return unchecked(text, LLONG_MAX); }
