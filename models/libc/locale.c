/* The "C" locale, and its multibyte characters. Libraries differ on those outside ASCII. */
#include <cupel_libc.h>

MODEL char *setlocale(int category, const char *name) {
  if (name && strcmp(name, "C") != 0 && strcmp(name, "POSIX") != 0)
    __cupel_unmodelled("a locale other than \"C\"");
  return "C";
}

struct lconv {
  char *decimal_point, *texts[9];
  char numbers[14];
};

#define UNAVAILABLE(n) CHAR_MAX

MODEL const struct lconv *localeconv(void) {
  static const struct lconv conventions = {
      ".",
      {"", "", "", "", "", "", "", "", ""},
      {EACH_OF_4(UNAVAILABLE, 0), EACH_OF_4(UNAVAILABLE, 0), EACH_OF_4(UNAVAILABLE, 0), CHAR_MAX, CHAR_MAX}};
  return &conventions;
}

MODEL size_t __ctype_get_mb_cur_max(void) { return 1; }

static int ascii(long c) {
  if ((unsigned long)c > 127)
    __cupel_unmodelled("converting a character that is not ASCII");
  return c;
}

MODEL wint_t btowc(int c) { return c == EOF ? (wint_t)-1 : (wint_t)ascii(c); }
MODEL int wctob(wint_t c) { return c == (wint_t)-1 ? EOF : ascii(c); }
MODEL int mbsinit(const void *state) { return 1; }

MODEL size_t mbrtowc(wchar_t *to, const char *from, size_t size, void *state) {
  if (!from)
    return 0;
  if (size == 0)
    return -2;
  wchar_t c = ascii(*from);
  if (to)
    *to = c;
  return c != 0;
}

MODEL size_t mbrlen(const char *from, size_t size, void *state) { return mbrtowc(NULL, from, size, state); }
MODEL int mbtowc(wchar_t *to, const char *from, size_t size) { return from && size == 0 ? -1 : (int)mbrtowc(to, from, size, NULL); }
MODEL int mblen(const char *from, size_t size) { return mbtowc(NULL, from, size); }

MODEL size_t wcrtomb(char *to, wchar_t c, void *state) {
  if (to)
    *to = ascii(c);
  return 1;
}

MODEL int wctomb(char *to, wchar_t c) { return to ? wcrtomb(to, c, NULL) : 0; }

MODEL size_t mbstowcs(wchar_t *to, const char *from, size_t limit) {
  size_t n = 0;
  while ((!to || n < limit) && mbrtowc(to ? to + n : NULL, from + n, 1, NULL) != 0)
    n++;
  return n;
}

MODEL size_t wcstombs(char *to, const wchar_t *from, size_t limit) {
  size_t n = 0;
  for (; !to || n < limit; n++) {
    char c = ascii(from[n]);
    if (to)
      to[n] = c;
    if (c == 0)
      break;
  }
  return n;
}

MODEL char *__cupel_narrowed(char *to, const wchar_t *from) {
  size_t i = 0;
  do
    to[i] = __cupel_either(within(from[i], 0, 127), from[i], '?');
  while (from[i++]);
  return to;
}

/* A wide number is read as the narrow one. */
#define READ(function, ...) \
  char narrow[wcsnlen(text, SIZE_MAX) + 1], *stop; \
  __auto_type number = function(__cupel_narrowed(narrow, text), &stop, ##__VA_ARGS__); \
  if (end) \
    *end = text + (stop - narrow); \
  return number

long strtol(const char *, char **, int);
long long strtoll(const char *, char **, int);
unsigned long strtoul(const char *, char **, int);
unsigned long long strtoull(const char *, char **, int);
float strtof(const char *, char **);
double strtod(const char *, char **);

MODEL long wcstol(const wchar_t *text, const wchar_t **end, int base) { READ(strtol, base); }
MODEL long long wcstoll(const wchar_t *text, const wchar_t **end, int base) { READ(strtoll, base); }
MODEL unsigned long wcstoul(const wchar_t *text, const wchar_t **end, int base) { READ(strtoul, base); }
MODEL unsigned long long wcstoull(const wchar_t *text, const wchar_t **end, int base) { READ(strtoull, base); }
MODEL float wcstof(const wchar_t *text, const wchar_t **end) { READ(strtof); }
MODEL double wcstod(const wchar_t *text, const wchar_t **end) { READ(strtod); }
