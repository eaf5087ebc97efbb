/* What the models of the C library share. Numbers are Linux's. */
#ifndef CUPEL_LIBC_H
#define CUPEL_LIBC_H

#include <cupel_model.h>
#include <limits.h>
#include <stdarg.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef ptrdiff_t ssize_t;
typedef __WINT_TYPE__ wint_t;

int *__errno_location(void);
#define errno (*__errno_location())
enum { EOF = -1, EBADF = 9, ENOMEM = 12, EINVAL = 22, ENOSPC = 28, EDOM = 33, ERANGE = 34, EILSEQ = 84, EAFNOSUPPORT = 97 };

/* The rounding directions, as __cupel_get_rounding numbers them. */
enum { TOWARD_ZERO, TO_NEAREST, UPWARD, DOWNWARD };

void *malloc(size_t size);
void *realloc(void *block, size_t size);
void free(void *block);
size_t strlen(const char *s);
size_t strnlen(const char *s, size_t limit);
size_t wcsnlen(const wchar_t *s, size_t limit);
int strcmp(const char *left, const char *right);
int strncmp(const char *left, const char *right, size_t limit);
char *strchr(const char *s, int character);
int snprintf(char *to, size_t size, const char *format, ...);
int vsnprintf(char *to, size_t size, const char *format, va_list list);

/* Whether a call into the environment fails, in which case errno is anything but 0. */
bool __cupel_call_fails(const char *name);

/* Fills the start of a buffer, all of which must be writable, with arbitrary bytes. */
void __cupel_receive(void *buffer, size_t capacity, size_t size, const char *name);

/* An arbitrary string, which the program must not free. */
char *__cupel_string(size_t longest, const char *name);

/* Copies a wide string, with a question mark for each character that is not ASCII. */
char *__cupel_narrowed(char *to, const wchar_t *from);

/* Reads at most `limit` characters of a number, and sets *end past it, or to the text if there is
   none. A float is rounded to `bits` bits, none of them worth less than 2^least. */
uintmax_t __cupel_scan_integer(const char *text, size_t limit, int base, bool *negative, bool *overflows, const char **end);
long double __cupel_scan_float(const char *text, size_t limit, int bits, int least, int most, const char **end);
#define FORMAT_OF(T) T##_MANT_DIG, T##_MIN_EXP - T##_MANT_DIG, T##_MAX_EXP

/* Writes a finite float without its sign, as a conversion of printf does, and returns the length.
   The text needs room for the precision and this many more. */
size_t __cupel_float_text(char *text, long double x, char style, int precision, bool point);
enum { FLOAT_TEXT_SIZE = 5300 };

#ifdef __cplusplus
}
#endif

/* Initialisers for tables. */
#define EACH_OF_4(f, n) f(n), f(n + 1), f(n + 2), f(n + 3)
#define EACH_OF_16(f, n) EACH_OF_4(f, n), EACH_OF_4(f, n + 4), EACH_OF_4(f, n + 8), EACH_OF_4(f, n + 12)
#define EACH_OF_64(f, n) EACH_OF_16(f, n), EACH_OF_16(f, n + 16), EACH_OF_16(f, n + 32), EACH_OF_16(f, n + 48)
#define EACH_OF_128(f, n) EACH_OF_64(f, n), EACH_OF_64(f, n + 64)
#define EACH_BYTE(f) EACH_OF_128(f, 0), EACH_OF_128(f, 128)

/* Bitwise operators keep these free of branches. */
static inline bool within(int c, int least, int most) { return (unsigned)c - least <= (unsigned)(most - least); }
static inline bool is_digit(int c) { return within(c, '0', '9'); }
static inline bool is_space(int c) { return (c == ' ') | within(c, '\t', '\r'); }
static inline bool is_letter(int c) { return within(c | 32, 'a', 'z'); }
static inline int lower(int c) { return c | within(c, 'A', 'Z') << 5; }
static inline int upper(int c) { return c & ~(within(c, 'a', 'z') << 5); }

/* A digit's value in the bases up to 36, or else 36. */
static inline int digit_value(int c) { return __cupel_either(is_digit(c), c - '0', __cupel_either(is_letter(c), lower(c) - 'a' + 10, 36)); }

/* A character of a text that is taken to end at the limit. */
static inline int peek(const char *text, size_t at, size_t limit) { return at < limit ? (unsigned char)text[at] : 0; }

static inline void report(bool failed, int cause) { errno = __cupel_either(failed, cause, errno); }

static inline size_t smaller(size_t a, size_t b) { return __builtin_elementwise_min(a, b); }

static inline int any_int(int least, int most, const char *name) {
  int n = __cupel_any_int(name);
  __cupel_assume((n >= least) & (n <= most));
  return n;
}

static inline size_t any_size(size_t least, size_t most, const char *name) {
  size_t n = __cupel_any_ulong(name);
  __cupel_assume((n >= least) & (n <= most));
  return n;
}

#endif
