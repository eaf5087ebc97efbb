/* What the models of streams, printf and scanf share. */
#ifndef CUPEL_STDIO_H
#define CUPEL_STDIO_H

#include <cupel_libc.h>

enum { MOST_PUSHED = 4 };

typedef struct {
  bool reads, writes, at_end, failed;
  unsigned char pushed_count, pushed[MOST_PUSHED];
  int descriptor;
} FILE;

extern FILE *stdin, *stdout, *stderr;

/* Whether a write to a stream fails. */
bool __cupel_write_fails(FILE *stream);

/* Whether the input has run out or failed, which the stream remembers. */
bool __cupel_read_fails(FILE *stream);

/* The variadic arguments of a call, in a form that can be passed by pointer. */
struct arguments {
  va_list list;
};

#define START(name, format) struct arguments name; va_start(name.list, format)
#define COPY(name, from) struct arguments name; va_copy(name.list, from)

#define NEXT(arguments, T, letter) (expect_argument(arguments, letter), va_arg((arguments)->list, T))

static inline void expect_argument(struct arguments *arguments, char letter) {
  char given = __cupel_next_variadic_type(&arguments->list);
  __cupel_check(given != 0, "format", "the format has more conversions than there are arguments");
  __cupel_check((given == 0) | (given == '*') | (given == letter), "format", "an argument's type does not suit its conversion");
}

static inline int read_count(const char **format) {
  int n = 0;
  for (; is_digit(**format); ++*format)
    n = n * 10 + (**format - '0');
  if (**format == '$')
    __cupel_unmodelled("numbered arguments in a format");
  return n;
}

/* Reads a length modifier. "hh" gives 'H', and "ll" gives 'q'. */
static inline char read_modifier(const char **format) {
  char c = **format;
  if (c != 'h' && c != 'l' && c != 'j' && c != 'z' && c != 't' && c != 'L' && c != 'q')
    return 0;
  bool doubled = (c == 'h' || c == 'l') && (*format)[1] == c;
  *format += 1 + doubled;
  return !doubled ? c : c == 'h' ? 'H' : 'q';
}

static inline size_t integer_size(char modifier) {
  switch (modifier) {
  case 0: return sizeof(int);
  case 'H': return 1;
  case 'h': return sizeof(short);
  case 'l': return sizeof(long);
  case 'z': case 't': return sizeof(size_t);
  default: return sizeof(long long);
  }
}

static inline void store_integer(void *to, size_t size, uint64_t n) {
  switch (size) {
  case 1: *(uint8_t *)to = n; break;
  case 2: *(uint16_t *)to = n; break;
  case 4: *(uint32_t *)to = n; break;
  default: *(unsigned long long *)to = n;
  }
}

#endif
