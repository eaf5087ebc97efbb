#include "compare.h"
#include <fenv.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <wchar.h>

static char line[400];

#define PRINTS(...) (SAME(snprintf(line, sizeof line, __VA_ARGS__)), SAME(text(line)))

static void integers(void) {
  static const char *const formats[] = {"%d", "%+5i|", "%-5d|", "% 05d", "%.3d", "%.0d", "%08.3u", "%#o", "%#.0o", "%#x", "%#010X", "%hhd", "%hu", "%3c"};
  static const int values[] = {0, 1, -1, 9, 10, -128, 255, 99999, INT_MAX, INT_MIN};
  EACH(v, values) {
    EACH(f, formats) PRINTS(formats[f], values[v]);
    PRINTS("%ld %llu %zx %jo %td", values[v] * 0x100000000L, (unsigned long long)values[v], (size_t)values[v], (intmax_t)values[v], (ptrdiff_t)values[v]);
  }
  int count;
  PRINTS("%*d|%*d|%.*s|%-4s|%4.1s|%%|%p|%p|%ls|%lc%n", 4, 1, -4, 2, 2, "abc", "d", "ef", (void *)0, (void *)0x1f, L"gh", (wint_t)'i', &count), SAME(count);
  for (size_t size = 0; size < 9; size++)
    memset(line, 1, 9), SAME(snprintf(line, size, "a%3d%s", 42, "xyz")), SAME(digest(line, 9));
  wchar_t wide[6] = {0};
  SAME(swprintf(wide, 6, L"%d%ls", 12, L"ab")), SAME(digest(wide, sizeof wide)), SAME(swprintf(wide, 3, L"%d", 987));
  SAME(sprintf(line, "%s-%d", "a", 1)), SAME(text(line));
}

static void floats(void) {
  static const char *const formats[] = {"%f", "%.0f", "%#.0f", "%+010.2f", "%e", "%.0E", "%g", "%.17g", "%#g", "%-9.1G|"};
  static const double values[] = {0, -0.0, 0.5, 1.5, 2.5, -0.125, 0.1, 9.9999999, 123456.5, 1e-5, 0.0001, 1e21, INFINITY, -NAN};
  EACH(v, values) EACH(f, formats) PRINTS(formats[f], values[v]);
  PRINTS("%f", DBL_MAX), PRINTS("%.3e %g", DBL_TRUE_MIN, DBL_MIN), PRINTS("%.25Lg %Lf", 0.1L, 1e30L);
  MAY(snprintf(line, sizeof line, "%a", 1.5));
}

static void reading(void) {
  static const char *const texts[] = {"", "-", ".", "1", " -1.5e3x", ".5", "5.", "1e", "1e+", "0x", "0x1.8p1", "0x.1P-2", "0.1", "16777217", "9007199254740993",
                                      "3.4028236e38", "1e-45", "1e-46", "2.2250738585072011e-308", "1e309", "1e-99999", "1e99999", "-0", "inf", "-INFINITY", "infinit", "nan", "nan(a1)", "nan(a"};
  char *end;
#define READS(f) (errno = 0, SAME(real(f(texts[i], &end))), SAME(end - texts[i]), SAME(errno))
  EACH(i, texts) READS(strtof), READS(strtod), READS(strtold), SAME(real(atof(texts[i])));
  static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
  EACH(m, modes) {
    fesetround(modes[m]);
    SAME(real(strtod("0.1", NULL))), SAME(real(strtof("-0.1", NULL))), SAME(real(strtod("-1e999", NULL))), SAME(real(strtof("1e-99", NULL)));
    PRINTS("%.1f %.1f", 0.25, -0.25);
  }
}

static int through_lists(const char *input, const char *format, ...) {
  va_list list;
  char *made = NULL;
  int result;
#define WITH_LIST(call) (va_start(list, format), result = call, va_end(list), result)
  if (input)
    return WITH_LIST(vsscanf(input, format, list));
  MAY(WITH_LIST(vasprintf(&made, format, list))), SAME(text(made)), free(made);
  MAY(WITH_LIST(vprintf(format, list))), MAY(WITH_LIST(vfprintf(stdout, format, list))), SAME(WITH_LIST(vsprintf(line, format, list)));
  return WITH_LIST(vsnprintf(line, 3, format, list));
}

static void scanning(void) {
  static const char *const texts[] = {"", "  ", "12", "12 ab", "-7,0x1f:2.5", "x", "123456 abcdefgh", "010,z", "5%]a-"};
  EACH(i, texts) {
    int a = 1, b = 1, n = 1;
    unsigned char small = 1;
    double x = 1;
    float y = 1;
    char word[12] = "", *made = NULL;
#define SCANS(...) (SAME(sscanf(texts[i], __VA_ARGS__)), SAME(a), SAME(b), SAME(n), SAME(small), SAME(real(x)), SAME(real(y)), SAME(digest(word, 12)))
    SCANS("%d %5s%n", &a, word, &n), SCANS("%i,%x:%lf", &a, &b, &x), SCANS("%2d%2hhu%c", &a, &small, word), SCANS("%*d%n%[^b-d]", &n, word);
    SCANS("%3f%%%[]a-]", &y, word), SCANS("%o , %2c", &a, word), SCANS("x%d", &a), SAME(through_lists(texts[i], "%d", &a));
    MAY(sscanf(texts[i], "%ms", &made)), SAME(text(made)), free(made);
  }
}

int main(void) {
  integers(), floats(), reading(), scanning();
  char *made = NULL;
  SAME(through_lists(NULL, "%d%s", 123, "ab")), MAY(asprintf(&made, "%5d", 1)), SAME(text(made)), free(made);
  MAY(printf("%d\n", 100)), MAY(fprintf(stdout, "%s\n", "ab")), MAY(dprintf(1, "%c\n", 'c'));
}
