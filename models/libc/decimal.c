/* Floats to and from decimal text. Constants convert exactly, in the current rounding direction.
   Other values get the right syntax and size, but arbitrary digits. */
#include <cupel_libc.h>
#include <float.h>

long double ldexpl(long double x, int exponent);

/* The digits, least significant first, times 10^exponent. There is room for any long double. */
enum { MOST_DIGITS = 13000 };
struct decimal {
  int count, exponent;
  bool negative;
  unsigned char digits[MOST_DIGITS];
};

static void multiply_add(struct decimal *d, uint64_t factor, uint64_t carry) {
  int i = 0;
  for (; i < d->count || carry != 0; i++, carry /= 10) {
    if (i == MOST_DIGITS)
      __cupel_unmodelled("a number with so many digits");
    carry += i < d->count ? d->digits[i] * factor : 0;
    d->digits[i] = carry % 10;
  }
  d->count = i;
}

/* Multiplies by a power of two. Halving is multiplying by 5 and moving the point. */
static void scale(struct decimal *d, int power) {
  for (int step; power > 0; power -= step)
    step = power < 60 ? power : 60, multiply_add(d, 1ULL << step, 0);
  while (power < 0) {
    uint64_t factor = 1;
    for (int step = 0; step < 26 && power < 0; step++, power++)
      factor *= 5, d->exponent--;
    multiply_add(d, factor, 0);
  }
}

static int digit_at(const struct decimal *d, int place) {
  return within(place - d->exponent, 0, d->count - 1) && d->count ? d->digits[place - d->exponent] : 0;
}

static int leading_place(const struct decimal *d) { return d->count ? d->count + d->exponent - 1 : 0; }

/* Rounds to a multiple of 10^place, and says whether that changed anything. */
static bool round_at(struct decimal *d, int place) {
  int dropped = place - d->exponent, half = digit_at(d, place - 1), direction = __cupel_get_rounding();
  if (dropped <= 0)
    return false;
  bool rest = false;
  for (int i = 0; i < dropped - 1 && i < d->count; i++)
    rest |= d->digits[i];
  bool up = direction == TO_NEAREST ? half > 5 || (half == 5 && (rest || digit_at(d, place) % 2))
                                    : (half || rest) && direction == (d->negative ? DOWNWARD : UPWARD);
  d->count = d->count > dropped ? d->count - dropped : 0, d->exponent = place;
  if (d->count)
    __builtin_memmove(d->digits, d->digits + dropped, d->count);
  multiply_add(d, 1, up);
  return half || rest;
}

/* A finite magnitude is (high * 2^64 + low) * 2^exponent. */
struct binary {
  uint64_t high, low;
  int exponent;
};

static struct binary split(long double x) {
  enum { FRACTION = LDBL_MANT_DIG - 1 };
  union { long double x; uint64_t words[2]; uint16_t halves[8]; } u = {x};
#if LDBL_MANT_DIG == 64
  int field = u.halves[4] & 0x7fff;
  struct binary b = {0, u.words[0]};
#elif LDBL_MANT_DIG == 53
  int field = u.words[0] >> 52 & 0x7ff;
  struct binary b = {0, (u.words[0] & ~(~0ULL << 52)) | (uint64_t)(field != 0) << 52};
#else
  enum { TOP = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ };
  int field = u.words[TOP] >> 48 & 0x7fff;
  struct binary b = {(u.words[TOP] & ~(~0ULL << 48)) | (uint64_t)(field != 0) << 48, u.words[!TOP]};
#endif
  b.exponent = field + (field == 0) - (LDBL_MAX_EXP - 1) - FRACTION;
  return b;
}

static char *write_fixed(char *to, const struct decimal *d, int units, int precision, bool point, bool trims) {
  while (trims && precision > 0 && digit_at(d, units - precision) == 0)
    precision--;
  for (int place = leading_place(d) > units ? leading_place(d) : units; place >= units - precision; place--) {
    *to++ = '0' + digit_at(d, place);
    if (place == units && (precision > 0 || point))
      *to++ = '.';
  }
  return to;
}

static size_t write_exactly(char *text, struct decimal *d, char style, int precision, bool point) {
  bool trims = lower(style) == 'g' && !point;
  if (lower(style) == 'f')
    return round_at(d, -precision), write_fixed(text, d, 0, precision, point, false) - text;
  precision -= lower(style) == 'g' && precision > 0;
  round_at(d, leading_place(d) - precision);
  int power = leading_place(d);
  if (lower(style) == 'g' && power >= -4 && power <= precision)
    return write_fixed(text, d, 0, precision - power, point, trims) - text;
  char *end = write_fixed(text, d, power, precision, point, trims);
  return end - text + snprintf(end, 8, style == lower(style) ? "e%+03d" : "E%+03d", power);
}

static size_t write_approximately(char *text, long double magnitude, char style, int precision, bool point) {
  enum { COUNTED = 15, NEVER_NULL = 40 };
  size_t fraction = precision + (precision > 0 || point), least = 1 + fraction, most = least;
  if (lower(style) == 'f') {
    double power = 10, slack = precision == 0 ? 1 : precision == 1 ? 0.11 : 0.011;
    for (int i = 0; i < COUNTED; i++, power *= 10)
      least += magnitude >= power, most += magnitude >= power - slack - (i > 10);
    most += (magnitude >= power - 2) * (magnitude > DBL_MAX ? LDBL_MAX_10_EXP : DBL_MAX_10_EXP);
  } else if (lower(style) == 'e') {
    least += 4, most += 5 + ((magnitude > DBL_MAX) | (magnitude < DBL_TRUE_MIN));
  } else {
    least = 1, most += lower(style) == 'g' ? 6 : precision < 0 ? 40 : 10;
  }
  __cupel_approximates("the digits of a float that is printed");
  __cupel_havoc(text, FLOAT_TEXT_SIZE + precision, "the float's text");
  for (int i = 0; i < NEVER_NULL; i++)
    text[i] += text[i] == 0;
  return any_size(least, most, "the length of the float's text");
}

MODEL size_t __cupel_float_text(char *text, long double x, char style, int precision, bool point) {
  struct binary b = split(x);
  if (lower(style) == 'a' || !__cupel_is_constant(b.high ^ b.low ^ b.exponent) || !__cupel_is_constant(__cupel_get_rounding()))
    return write_approximately(text, __builtin_fabsl(x), style, precision, point);
  struct decimal d;
  d.count = d.exponent = 0, d.negative = __builtin_signbit(x);
  multiply_add(&d, 1, b.high);
  multiply_add(&d, 1ULL << 32, b.low >> 32);
  multiply_add(&d, 1ULL << 32, (uint32_t)b.low);
  scale(&d, d.count ? b.exponent : 0);
  return write_exactly(text, &d, style, precision, point);
}

/* Where the parts of a number are. Its digits may have a point among them. */
struct syntax {
  size_t first, last, end;
  int base, power;
};

static size_t skip_digits(const char *text, size_t i, size_t limit, int base) {
  while (digit_value(peek(text, i, limit)) < base)
    i++;
  return i;
}

static bool starts_number(const char *text, size_t i, size_t limit, int base) {
  return digit_value(peek(text, i + (peek(text, i, limit) == '.'), limit)) < base;
}

static struct syntax parse(const char *text, size_t i, size_t limit) {
  enum { HUGE_POWER = 1 << 20 };
  bool hex = peek(text, i, limit) == '0' && lower(peek(text, i + 1, limit)) == 'x' && starts_number(text, i + 2, limit, 16);
  struct syntax s = {.first = i + 2 * hex, .base = hex ? 16 : 10};
  i = skip_digits(text, s.first, limit, s.base);
  s.last = s.end = i = peek(text, i, limit) == '.' ? skip_digits(text, i + 1, limit, s.base) : i;
  if (lower(peek(text, i++, limit)) != (hex ? 'p' : 'e'))
    return s;
  int sign = peek(text, i, limit);
  for (i += (sign == '-') | (sign == '+'); is_digit(peek(text, i, limit)); s.end = ++i)
    s.power = s.power < HUGE_POWER ? 10 * s.power + text[i] - '0' : s.power;
  s.power = sign == '-' ? -s.power : s.power;
  return s;
}

/* Rounds d * 2^twos to a float. */
static long double nearest(struct decimal *d, int twos, int bits, int least, int most) {
  int estimate = (leading_place(d) + 1) * 3322LL / 1000 + 3, power = estimate + twos;
  if (power > most + 16)
    return errno = ERANGE, d->negative ? -ldexpl(-1, most) : ldexpl(1, most);
  if (power < least - 16)
    d->count = 1, d->exponent = 0, power = least - 8;
  else
    for (scale(d, -estimate); leading_place(d) < 0; power--)
      scale(d, 1);
  int unit = power - bits + 1 < least ? least : power - bits + 1;
  scale(d, power - unit);
  bool inexact = round_at(d, 0);
  long double whole = 0;
  uint64_t part = 0;
  for (int place = leading_place(d); place >= 0; place--) {
    part = 10 * part + digit_at(d, place);
    if (place % 15 == 0)
      whole = whole * 1e15 + part, part = 0;
  }
  if (power >= most || (inexact && whole < ldexpl(1, bits - 1)) || (power == most - 1 && whole == ldexpl(1, bits)))
    errno = ERANGE;
  return d->negative ? -ldexpl(-whole, unit) : ldexpl(whole, unit);
}

static long double magnitude_of(const char *text, struct syntax s, bool negative, int bits, int least, int most) {
  bool known = __cupel_is_constant(s.first + s.last + s.base + s.power + negative + __cupel_get_rounding());
  for (size_t i = s.first; known && i < s.last; i++)
    known = __cupel_is_constant(text[i]);
  if (!known) {
    __cupel_approximates("the value of a float that is read from text");
    report(__cupel_rarely("the number is out of range"), ERANGE);
    long double x = bits == FLT_MANT_DIG   ? __cupel_any_float("the number")
                    : bits == DBL_MANT_DIG ? __cupel_any_double("the number")
                                           : __cupel_any_longdouble("the number");
    __cupel_assume(x >= 0);
    return __builtin_fabsl(x);
  }
  struct decimal d;
  int fraction = 0;
  d.count = 0, d.negative = negative;
  for (size_t i = s.first; i < s.last; i++)
    if (text[i] == '.')
      fraction = s.last - i - 1;
    else
      multiply_add(&d, s.base, digit_value(text[i]));
  d.exponent = s.base == 10 ? s.power - fraction : 0;
  return d.count ? nearest(&d, s.base == 10 ? 0 : s.power - 4 * fraction, bits, least, most) : 0;
}

static bool takes(const char *text, size_t *at, size_t limit, const char *word) {
  size_t i = *at;
  for (; *word; i++, word++)
    if (lower(peek(text, i, limit)) != *word)
      return false;
  *at = i;
  return true;
}

MODEL long double __cupel_scan_float(const char *text, size_t limit, int bits, int least, int most, const char **end) {
  size_t i = 0;
  while (is_space(peek(text, i, limit)))
    i++;
  int sign = peek(text, i, limit);
  i += (sign == '-') | (sign == '+');
  long double x = 0;
  if (starts_number(text, i, limit, 10)) {
    struct syntax s = parse(text, i, limit);
    x = magnitude_of(text, s, sign == '-', bits, least, most), i = s.end;
  } else if (takes(text, &i, limit, "inf")) {
    x = __builtin_infl(), takes(text, &i, limit, "inity");
  } else if (takes(text, &i, limit, "nan")) {
    size_t j = i;
    if (takes(text, &j, limit, "("))
      while (digit_value(peek(text, j, limit)) < 36 || peek(text, j, limit) == '_')
        j++;
    x = __builtin_nanl(""), i = j > i && takes(text, &j, limit, ")") ? j : i;
  } else {
    i = 0, sign = 0;
  }
  if (end)
    *end = text + i;
  return sign == '-' ? -x : x;
}

MODEL float strtof(const char *text, const char **end) { return __cupel_scan_float(text, SIZE_MAX, FORMAT_OF(FLT), end); }
MODEL double strtod(const char *text, const char **end) { return __cupel_scan_float(text, SIZE_MAX, FORMAT_OF(DBL), end); }
MODEL long double strtold(const char *text, const char **end) { return __cupel_scan_float(text, SIZE_MAX, FORMAT_OF(LDBL), end); }
MODEL double atof(const char *text) { return strtod(text, NULL); }
