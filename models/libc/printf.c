/* The printf family. Every argument is checked, but no text is made unless the program can see it. */
#include <cupel_stdio.h>

size_t wcstombs(char *to, const wchar_t *from, size_t limit);
int wctob(wint_t c);
wint_t btowc(int c);
char *strerror(int number);

struct sink {
  char *to;
  size_t room, count;
  bool counts;
};

struct conversion {
  bool left, plus, space, alternate, zeros;
  int width, precision; /* which is negative if there is none */
  char modifier, style;
};

/* Makes room for bytes, and returns how many of them fit at *to. */
static size_t reserve(struct sink *sink, size_t size, char **to) {
  size_t used = sink->room == SIZE_MAX ? sink->count : smaller(sink->count, sink->room);
  sink->count += size, *to = sink->to + used;
  return sink->room == SIZE_MAX ? size : smaller(size, sink->room - used);
}

static void put(struct sink *sink, const char *text, size_t size) {
  char *to;
  size = reserve(sink, size, &to);
  __cupel_check((to != text) | (size == 0), "overlap", "the text is printed onto itself");
  __builtin_memcpy(to, text, size);
}

static void repeat(struct sink *sink, char c, size_t size) {
  char *to;
  size = reserve(sink, size, &to);
  __builtin_memset(to, c, size);
}

static size_t lacking(int wanted, size_t size) { return wanted <= 0 ? 0 : wanted - smaller(wanted, size); }

static void put_field(struct sink *sink, const struct conversion *c, const char *prefix, size_t prefix_size, size_t zeros, const char *text,
                      size_t size) {
  size_t padding = lacking(c->width, prefix_size + zeros + size);
  if (!c->left && !c->zeros)
    repeat(sink, ' ', padding);
  put(sink, prefix, prefix_size);
  repeat(sink, '0', zeros + (!c->left && c->zeros ? padding : 0));
  put(sink, text, size);
  if (c->left)
    repeat(sink, ' ', padding);
}

static void put_signed(struct sink *sink, const struct conversion *c, bool negative, size_t zeros, const char *text, size_t size) {
  char sign = __cupel_either(negative, '-', c->plus ? '+' : ' ');
  put_field(sink, c, &sign, negative | c->plus | c->space, zeros, text, size);
}

/* Every digit is worked out at a constant place, and counted by a comparison, so nothing branches
   and no division matters unless the text is read. */
static void put_integer(struct sink *sink, struct conversion *c, uint64_t n) {
  enum { MOST = 22 };
  bool is_signed = c->style == 'd' || c->style == 'i', is_hex = lower(c->style) == 'x';
  unsigned bits = 8 * integer_size(c->modifier), base = is_hex ? 16 : c->style == 'o' ? 8 : 10;
  uint64_t most = UINT64_MAX >> (64 - bits), negative = is_signed & n >> (bits - 1);
  n = ((n ^ -negative) + negative) & most;

  char text[MOST], *digit = text + MOST;
  size_t size = (c->precision != 0) | (n != 0);
  for (uint64_t rest = n, power = 1; true; power *= base, size += n >= power) {
    unsigned value = bits <= 32 ? (uint32_t)rest % base : rest % base;
    *--digit = '0' + value + (is_hex & (value > 9)) * (c->style - 'x' + 'a' - '0' - 10);
    rest = bits <= 32 ? (uint32_t)rest / base : rest / base;
    if (power > most / base)
      break;
  }
  size_t zeros = lacking(c->precision, size);
  if (c->style == 'o' && c->alternate)
    zeros += (zeros == 0) & ((n != 0) | (size == 0));
  c->zeros &= c->precision < 0;
  if (is_signed)
    put_signed(sink, c, negative, zeros, text + (MOST - size), size);
  else
    put_field(sink, c, c->style == 'X' ? "0X" : "0x", 2 * (is_hex & c->alternate & (n != 0)), zeros, text + (MOST - size), size);
}

static void put_float(struct sink *sink, struct conversion *c, long double x) {
  if (!__builtin_isfinite(x)) {
    c->zeros = false;
    put_signed(sink, c, __builtin_signbit(x), 0, &"infnanINFNAN"[3 * (x != x) + 6 * (c->style != lower(c->style))], 3);
    return;
  }
  int precision = c->precision < 0 && lower(c->style) != 'a' ? 6 : c->precision;
  char text[FLOAT_TEXT_SIZE + (size_t)precision];
  put_signed(sink, c, __builtin_signbit(x), 0, text, __cupel_float_text(text, x, c->style, precision, c->alternate));
}

static void put_string(struct sink *sink, const struct conversion *c, const void *s) {
  size_t limit = c->precision < 0 ? SIZE_MAX : (size_t)c->precision;
  size_t size = c->modifier == 'l' ? wcsnlen(s, limit) : strnlen(s, limit);
  __cupel_within_member(s, (size + (size < limit)) * (c->modifier == 'l' ? sizeof(wchar_t) : 1));
  if (sink->counts && c->modifier == 'l') {
    char narrow[size + 1];
    put_field(sink, c, "", 0, 0, narrow, wcstombs(narrow, s, size));
  } else if (sink->counts) {
    put_field(sink, c, "", 0, 0, s, size);
  }
}

static void read_conversion(struct conversion *c, const char **format, struct arguments *arguments) {
  *c = (struct conversion){.precision = -1};
  for (char flag; (flag = **format) == '-' || flag == '+' || flag == ' ' || flag == '#' || flag == '0' || flag == '\''; ++*format)
    c->left |= flag == '-', c->plus |= flag == '+', c->space |= flag == ' ', c->alternate |= flag == '#', c->zeros |= flag == '0';
  c->width = **format == '*' ? (++*format, NEXT(arguments, int, 'i')) : read_count(format);
  if (c->width < 0)
    c->left = true, c->width = -c->width;
  if (**format == '.')
    c->precision = *++*format == '*' ? (++*format, NEXT(arguments, int, 'i')) : read_count(format);
  c->modifier = read_modifier(format);
  c->style = **format;
}

/* Passing a value to a function is a use of it, so it must be initialised. */
static void use_integer(uint64_t n) {}
static void use_double(double x) {}

static void convert(struct sink *sink, struct conversion *c, struct arguments *arguments) {
  switch (c->style) {
  case '%':
    put(sink, "%", 1);
    break;
  case 'c': {
    int code = NEXT(arguments, int, 'i');
    char character = sink->counts && c->modifier == 'l' ? wctob(code) : code;
    put_field(sink, c, "", 0, 0, &character, 1);
    break;
  }
  case 'd': case 'i': case 'o': case 'u': case 'x': case 'X': {
    uint64_t n = integer_size(c->modifier) == 8 ? NEXT(arguments, unsigned long long, 'l') : NEXT(arguments, unsigned, 'i');
    sink->counts ? put_integer(sink, c, n) : use_integer(n);
    break;
  }
  case 'a': case 'A': case 'e': case 'E': case 'f': case 'F': case 'g': case 'G':
    if (c->modifier == 'L') {
      long double x = NEXT(arguments, long double, sizeof x == 8 ? 'd' : 'L');
      sink->counts ? put_float(sink, c, x) : (void)0;
    } else {
      double x = NEXT(arguments, double, 'd');
      sink->counts ? put_float(sink, c, x) : use_double(x);
    }
    break;
  case 'p': {
    void *p = NEXT(arguments, void *, 'p');
    c->style = 'x', c->modifier = 'z', c->alternate = true;
    if (sink->counts)
      p ? put_integer(sink, c, (uintptr_t)p) : put_field(sink, c, "", 0, 0, "(nil)", 5);
    break;
  }
  case 's':
    put_string(sink, c, NEXT(arguments, const void *, 'p'));
    break;
  case 'm':
    if (sink->counts)
      put_string(sink, c, strerror(errno));
    break;
  case 'n':
    store_integer(NEXT(arguments, void *, 'p'), integer_size(c->modifier), sink->count);
    break;
  case 'b': case 'B': case 'w': case 'C': case 'S': case 'I':
    __cupel_unmodelled("this printf conversion");
  default:
    __cupel_check(false, "format", "the format has a conversion that printf does not know");
  }
}

/* Returns false if it meets %n, which needs a count, and was not counting. */
static bool print_or_stop(struct sink *sink, const char *format, struct arguments *arguments) {
  for (size_t i = 0;; i++) {
    if (format[i] != '%' && format[i] != 0)
      continue;
    if (sink->counts)
      put(sink, format, i);
    if (format[i] == 0)
      return true;
    struct conversion c;
    format += i + 1, i = -1;
    read_conversion(&c, &format, arguments);
    if (c.style == 'n' && !sink->counts)
      return false;
    convert(sink, &c, arguments);
    format += c.style != 0;
  }
}

/* Leaves the arguments as they were. */
static size_t print(struct sink sink, const char *format, struct arguments *given) {
  for (;; sink = (struct sink){.counts = true}) {
    COPY(arguments, given->list);
    if (print_or_stop(&sink, format, &arguments))
      return sink.count;
  }
}

static int as_result(size_t count) {
  enum { EOVERFLOW = 75 };
  return count <= INT_MAX ? (int)count : (errno = EOVERFLOW, -1);
}

static int to_stream(FILE *stream, bool counts, const char *format, struct arguments *arguments) {
  int count = as_result(print((struct sink){.counts = counts}, format, arguments));
  return count | -__cupel_write_fails(stream);
}

static int to_buffer(char *to, size_t size, const char *format, struct arguments *arguments) {
  if (size == 0)
    return as_result(print((struct sink){.counts = true}, format, arguments));
  __cupel_writable(to, 1);
  size_t count = print((struct sink){.to = to, .room = size - (size != SIZE_MAX), .counts = true}, format, arguments);
  to[size == SIZE_MAX ? count : smaller(count, size - 1)] = 0;
  return as_result(count);
}

static int to_heap(char **result, const char *format, struct arguments *arguments) {
  int count = to_buffer(NULL, 0, format, arguments);
  char *text = count < 0 ? NULL : malloc(count + 1UL);
  if (!text)
    return __cupel_invalidate(result, sizeof *result), -1;
  return to_buffer(*result = text, SIZE_MAX, format, arguments);
}

static int to_descriptor(bool counts, const char *format, struct arguments *arguments) {
  return to_stream(&(FILE){.writes = true}, counts, format, arguments);
}

/* A wide format has the same conversions as a narrow one. */
static int to_wide_stream(FILE *stream, bool counts, const wchar_t *format, struct arguments *arguments) {
  char narrow[wcsnlen(format, SIZE_MAX) + 1];
  return to_stream(stream, counts, __cupel_narrowed(narrow, format), arguments);
}

static int to_wide_buffer(wchar_t *to, size_t size, const wchar_t *format, struct arguments *arguments) {
  if (size == 0)
    return -1;
  char narrow[wcsnlen(format, SIZE_MAX) + 1], text[size];
  wcstombs(narrow, format, sizeof narrow);
  size_t count = to_buffer(text, size, narrow, arguments);
  for (size_t i = 0; i <= count && i < size - (count >= size); i++)
    to[i] = btowc((unsigned char)text[i]);
  return count < size ? (int)count : -1;
}

#define USED __cupel_result_is_used()

MODEL int printf(const char *format, ...) { START(a, format); return to_stream(stdout, USED, format, &a); }
MODEL int vprintf(const char *format, va_list list) { COPY(a, list); return to_stream(stdout, USED, format, &a); }
MODEL int fprintf(FILE *stream, const char *format, ...) { START(a, format); return to_stream(stream, USED, format, &a); }
MODEL int vfprintf(FILE *stream, const char *format, va_list list) { COPY(a, list); return to_stream(stream, USED, format, &a); }
MODEL int dprintf(int descriptor, const char *format, ...) { START(a, format); return to_descriptor(USED, format, &a); }
MODEL int sprintf(char *to, const char *format, ...) { START(a, format); return to_buffer(to, SIZE_MAX, format, &a); }
MODEL int vsprintf(char *to, const char *format, va_list list) { COPY(a, list); return to_buffer(to, SIZE_MAX, format, &a); }
MODEL int snprintf(char *to, size_t size, const char *format, ...) { START(a, format); return to_buffer(to, size, format, &a); }
MODEL int vsnprintf(char *to, size_t size, const char *format, va_list list) { COPY(a, list); return to_buffer(to, size, format, &a); }
MODEL int asprintf(char **result, const char *format, ...) { START(a, format); return to_heap(result, format, &a); }
MODEL int vasprintf(char **result, const char *format, va_list list) { COPY(a, list); return to_heap(result, format, &a); }
MODEL int wprintf(const wchar_t *format, ...) { START(a, format); return to_wide_stream(stdout, USED, format, &a); }
MODEL int fwprintf(FILE *stream, const wchar_t *format, ...) { START(a, format); return to_wide_stream(stream, USED, format, &a); }
MODEL int swprintf(wchar_t *to, size_t size, const wchar_t *format, ...) { START(a, format); return to_wide_buffer(to, size, format, &a); }
MODEL int vswprintf(wchar_t *to, size_t size, const wchar_t *format, va_list list) {
  COPY(a, list);
  return to_wide_buffer(to, size, format, &a);
}

static void complain(const char *format, struct arguments *arguments) {
  if (format)
    print((struct sink){0}, format, arguments);
}

MODEL void warn(const char *format, ...) { START(a, format); complain(format, &a); }
MODEL _Noreturn void err(int status, const char *format, ...) { START(a, format); complain(format, &a); __cupel_exit(true); }
MODEL_ALIAS(warn, warnx)
MODEL_ALIAS(err, errx)
