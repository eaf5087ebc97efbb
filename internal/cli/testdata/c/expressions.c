// Rules for const objects, variadic arguments and the order of side effects.
#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct ring { const struct ring *next, *previous; int size; };
typedef const int constant;

static void set(const void *p) { *(char *)p = 1; }
static int get(const void *p) { return *(const char *)p; }
static struct ring made(void) { return (struct ring){0, 0, 1}; }

void read_only__cast(int n) { const int x = n; *(int *)&x = 1; }
void read_only__pointer(int n) { constant x = n; int *p = (int *)&x; *p = 1; }
void read_only__callee(int n) { const int x = n; set(&x); }
void read_only__parameter(const int n) { set(&n); }
void read_only__array(void) { const char text[] = "a:b"; *strchr(text, ':') = 0; }
void read_only__struct(int n) { const struct ring r = {0, 0, n}; set(&r.size); }

static int size_of(const struct ring r, const double _Complex z) { return get(&r.size) + get(&z); }

void verified__initialisers(const int n) {
  size_of(made(), get(&n));
  for (int i = 0; i < 2; i++) {
    const struct ring self = {&self, &self, get(&i)}, returned = made(), chosen = n ? self : made(), listed = n ? (struct ring){0, 0, n} : returned;
    const int x = i, padded[40] = {n, i}, *changing = &x;
    const struct ring rings[3] = {{rings + 1, 0, n}, {rings}};
    changing = padded;
    assert(get(&self.size) == i && get(&x) == i && get(padded + 39) == 0 && get(&rings[2].size) == 0);
    get(&chosen.size), get(&listed.size), get(changing);
  }
  int y = 0;
  set(&y);
}

struct flags { unsigned low : 12, high : 20; };
union word { struct flags parts; unsigned all; };
void read_only__bit_fields(int n) { const struct flags f = {n & 7, 5}; set(&f); }

void verified__bit_fields(int n) {
  const struct flags both = {n & 7, 5}, first = {n & 7};
  const union word word = {{n & 7, 5}};
  const struct { unsigned char on : 1; } bit = {n & 1};
  assert(both.high == 5 && first.high == 0 && word.parts.high == 5 && bit.on == (n & 1));
  get(&both), get(&first), get(&word), get(&bit);
}

static long first_long(int n, ...) { va_list list; va_start(list, n); long x = va_arg(list, long); va_end(list); return x; }
static int first_int(int n, ...) { va_list list; va_start(list, n); int x = va_arg(list, int); va_end(list); return x; }
static void say(const char *format, ...) { va_list list; va_start(list, format); vprintf(format, list); va_end(list); }

static double mixed(const char *types, va_list list) {
  double sum = 0;
  for (; *types; types++)
    sum += *types == 'i' ? va_arg(list, int) : *types == 'd' ? va_arg(list, double) : *types == 'L' ? va_arg(list, long double)
         : *types == 'r' ? va_arg(list, struct ring).size : va_arg(list, char *) != 0;
  return sum;
}

static double sum(const char *types, ...) { va_list list; va_start(list, types); double x = mixed(types, list); va_end(list); return x; }

void invalid_value__double_as_long(void) { first_long(1, 1.0); }
void invalid_value__long_as_int(void) { first_int(1, 1L); }
void format__through_a_list(void) { say("%d", 1.0); }
void verified__variadic(void) { assert(sum("iLrdpp", 'a', 1.0L, made(), 1.0f, "", 0L) == 101); say("%d %Lf %s", 1, 1.0L, ""); }

void invalid_value__no_bytes_from_null(unsigned char n) { char to[256], from[256] = ""; memcpy(to, n ? from : 0, n); }
void verified__no_bytes(unsigned char n) { char to[256], from[256] = ""; memcpy(to, from, n); }

#define SQUARE(x) ((x) * (x))
int unsequenced__read(void) { int i = 0; return i++ + i; }
int unsequenced__macro(void) { int i = 0; return SQUARE(i++); }
int verified__unsequenced_is_not_reached(unsigned char c) { int i = 0; i++; if (c > 255) i = i++; return i++, i; }

#define NEXT(p) (*(p)++)
struct point { int x, y; };
int unsequenced__in_an_element(void) { int i = 0; int a[2] = {i++ + i, 0}; return a[0]; }
int unsequenced__macro_in_an_element(void) { int i = 0; struct point p = {0, SQUARE(i++)}; return p.y; }
int unsequenced__after_a_list(int n) { int i = 0; struct point p = {n, n}; return i + i++ + p.x; }
int unsequenced__subscript(void) { int i = 0; struct { int n, a[2]; } s; s.a[i] = i++; return 0; }

void verified__elements_are_sequenced(void) {
  const char *p = "aaaaaaaaaaaaa", *start = p;
  int array[2] = {*p++, *p++};
  struct point point = {NEXT(p), NEXT(p)};
  struct point points[2] = {{*p++, *p++},
                            {*p++, *p++}};
  struct flags flags = {*p++, *p++};
  point = (struct point){*p, *p++};
  assert(p == start + 11 && array[1] == point.x && points[1].y == flags.low);
}

static int one, other;
long pointer_arithmetic__between_variables(void) { return &one - &other; }
