/* A program here runs twice: natively, which records values, and then under Cupel, which gets them
   as RECORDED. SAME says that the model must give the recorded value. MAY says that it must be able
   to: the value is assumed, and a proof needs some execution to meet all its assumptions. */
#define _GNU_SOURCE 1
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef __CUPEL__
#include <cupel.h>
static const uint64_t recorded[] = {
#include RECORDED
};
static unsigned position;
static inline int is_recorded(uint64_t value) { return value == recorded[position++]; }
#define SAME(...) __cupel_assert(is_recorded((uint64_t)(__VA_ARGS__)), #__VA_ARGS__)
#define MAY(...) cupel_assume(is_recorded((uint64_t)(__VA_ARGS__)))
#else
#define SAME(...) record((uint64_t)(__VA_ARGS__))
#define MAY SAME
static void record(uint64_t value) {
  static FILE *values;
  int kept = errno;
  values = values ? values : fopen(RECORDED, "w");
  fprintf(values, "%lluu,\n", (unsigned long long)value);
  errno = kept;
}
#endif

static inline uint64_t digest(const void *bytes, size_t size) {
  uint64_t sum = size;
  for (size_t i = 0; i < size; i++)
    sum = sum * 257 + ((const unsigned char *)bytes)[i];
  return sum;
}

static inline uint64_t text(const char *s) { return s ? digest(s, strlen(s)) : 1; }

/* All NaNs are alike. */
static inline uint64_t real(long double x) {
  uint64_t words[2] = {0, 0};
  memcpy(words, &x, __LDBL_MANT_DIG__ == 64 ? 10 : sizeof x);
  return x != x ? 1 : words[0] ^ words[1] * 65537;
}

#define SIGN(n) (((n) > 0) - ((n) < 0))
#define COUNT(array) (int)(sizeof array / sizeof *array)
#define EACH(i, array) for (int i = 0; i < COUNT(array); i++)
