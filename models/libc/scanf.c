/* The scanf family. A string is read exactly. A stream may give any values, and may stop at any conversion. */
#include <cupel_stdio.h>
#include <float.h>

struct conversion {
  bool discards, allocates;
  size_t width;
  char modifier, style;
  const char *set, *set_end;
};

static void read_conversion(struct conversion *c, const char **format) {
  *format += c->discards = **format == '*';
  c->width = read_count(format);
  *format += c->allocates = **format == 'm';
  c->modifier = read_modifier(format);
  c->style = *(*format)++;
  c->width = c->width ? c->width : c->style == 'c' ? 1 : SIZE_MAX;
  if (c->style == '[') {
    c->set = *format;
    const char *first = c->set + (*c->set == '^');
    c->set_end = *first ? strchr(first + 1, ']') : NULL;
    c->style = c->set_end ? '[' : 0, *format = c->set_end ? c->set_end + 1 : *format;
  }
}

static bool is_text(char style) { return style == 'c' || style == 's' || style == '['; }
static bool is_float(char style) { return lower(style) == 'a' || within(lower(style), 'e', 'g'); }
static bool is_integer(char style) { return style == 'd' || style == 'i' || style == 'o' || style == 'u' || lower(style) == 'x'; }

static bool accepts(const struct conversion *c, unsigned char character) {
  if (c->style != '[')
    return (c->style == 'c') | !is_space(character);
  bool excludes = *c->set == '^', found = false;
  for (const unsigned char *p = (const unsigned char *)c->set + excludes, *end = (const unsigned char *)c->set_end; p < end; p++)
    if (end - p > 2 && p[1] == '-' && p[0] <= p[2])
      found |= within(character, p[0], p[2]), p += 2;
    else
      found |= character == *p;
  return found != excludes;
}

/* Returns where text of this length goes, or null if there is no memory for it. */
static char *room_for(const struct conversion *c, void *target, size_t size) {
  size += c->style != 'c';
  return c->allocates ? *(char **)target = malloc(size) : (__cupel_within_member(target, size), target);
}

static void store_float(const struct conversion *c, void *target, long double x) {
  if (c->modifier == 'L')
    *(long double *)target = x;
  else if (c->modifier == 'l')
    *(double *)target = x;
  else
    *(float *)target = x;
}

static bool match_integer(const struct conversion *c, const char **text, void *target) {
  const char *start = *text;
  bool negative, overflows;
  int base = c->style == 'i' ? 0 : c->style == 'o' ? 8 : lower(c->style) == 'x' ? 16 : 10;
  uint64_t n = __cupel_scan_integer(start, c->width, base, &negative, &overflows, text);
  if (*text == start || c->discards)
    return *text != start;
  size_t size = integer_size(c->modifier);
  bool is_signed = c->style == 'd' || c->style == 'i';
  uint64_t most = (UINT64_MAX >> (64 - 8 * size + is_signed)) + (is_signed & negative);
  __cupel_check(!overflows & (n <= most), "overflow", "the number in the text does not fit in its argument");
  store_integer(target, size, negative ? -n : n);
  return true;
}

static bool match(const struct conversion *c, const char **text, void *target) {
  const char *start = *text;
  if (is_integer(c->style))
    return match_integer(c, text, target);
  if (is_float(c->style)) {
    long double x = c->modifier == 'L'   ? __cupel_scan_float(start, c->width, FORMAT_OF(LDBL), text)
                    : c->modifier == 'l' ? __cupel_scan_float(start, c->width, FORMAT_OF(DBL), text)
                                         : __cupel_scan_float(start, c->width, FORMAT_OF(FLT), text);
    if (*text != start && !c->discards)
      store_float(c, target, x);
    return *text != start;
  }
  size_t size = 0;
  while (size < c->width && (start[size] != 0) & accepts(c, start[size]))
    size++;
  *text += size;
  if (size == 0 || c->discards)
    return size != 0;
  char *to = room_for(c, target, size);
  if (c->allocates && !to)
    return false;
  __builtin_memcpy(to, start, size);
  if (c->style != 'c')
    to[size] = 0;
  return true;
}

static bool invent(const struct conversion *c, void *target) {
  enum { LONGEST = 1 << 24, CONSTRAINED = 256 };
  if (!is_text(c->style)) {
    size_t size = is_integer(c->style) ? integer_size(c->modifier)
                  : c->modifier == 'L' ? sizeof(long double)
                  : c->modifier == 'l' ? sizeof(double)
                                       : sizeof(float);
    __cupel_havoc(target, size, "");
    return true;
  }
  size_t size = c->style == 'c' ? c->width : any_size(1, smaller(c->width, LONGEST), "the length of the text read");
  char *to = room_for(c, target, size);
  if (c->allocates && !to)
    return false;
  if (c->width > CONSTRAINED) {
    __cupel_havoc(to, size, "the text read");
  } else {
    unsigned char text[c->width];
    __cupel_havoc(text, c->width, "the text read");
    for (size_t i = 0; i < c->width; i++)
      __cupel_assume((i >= size) | accepts(c, text[i]));
    __builtin_memcpy(to, text, size);
  }
  if (c->style != 'c')
    to[size] = 0;
  return true;
}

static const char *skip_spaces(const char *text) {
  while (is_space(*text))
    text++;
  return text;
}

/* Reads from the stream if there is one, and otherwise from the text. */
static int scan(FILE *stream, const char *text, const char *format, struct arguments *arguments) {
  const char *start = text;
  int stored = 0;
  while (*format) {
    struct conversion c = {.discards = true};
    char expected = *format++;
    if (expected == '%')
      read_conversion(&c, &format);
    bool literal = expected != '%' || c.style == '%';
    if (!literal && (c.style == 'p' || c.style == 'b' || (is_text(c.style) && c.modifier)))
      __cupel_unmodelled("this scanf conversion");
    if (!literal && !is_text(c.style) && !is_float(c.style) && !is_integer(c.style) && c.style != 'n')
      return __cupel_check(false, "format", "the format has a conversion that scanf does not know"), stored;
    void *target = literal || c.discards ? NULL : NEXT(arguments, void *, 'p');
    if (c.style == 'n') {
      if (!c.discards)
        store_integer(target, integer_size(c.modifier), stream ? any_int(stored, INT_MAX, "the count of characters read") : text - start);
      continue;
    }
    if (!stream && (is_space(expected) || (expected == '%' && c.style != 'c' && c.style != '[')))
      text = skip_spaces(text);
    if (is_space(expected))
      continue;
    if (stream ? __cupel_read_fails(stream) : *text == 0)
      return stored ? stored : EOF;
    if (stream ? __cupel_rarely("the input does not match the format") || !(literal || c.discards || invent(&c, target))
               : literal ? *text++ != expected : !match(&c, &text, target))
      return stored;
    stored += !literal && !c.discards;
  }
  return stored;
}

/* What was pushed back is consumed, and reading to the end of a number may meet the end of the file. */
static int from_stream(FILE *stream, const char *format, struct arguments *arguments) {
  stream->at_end &= stream->pushed_count == 0;
  stream->pushed_count = 0;
  int stored = scan(stream, NULL, format, arguments);
  stream->at_end |= __cupel_rarely("the input ends");
  return stored;
}

MODEL int scanf(const char *format, ...) { START(a, format); return from_stream(stdin, format, &a); }
MODEL int vscanf(const char *format, va_list list) { COPY(a, list); return from_stream(stdin, format, &a); }
MODEL int fscanf(FILE *stream, const char *format, ...) { START(a, format); return from_stream(stream, format, &a); }
MODEL int vfscanf(FILE *stream, const char *format, va_list list) { COPY(a, list); return from_stream(stream, format, &a); }

/* The whole string must be terminated, however little of it the format takes. */
MODEL int sscanf(const char *text, const char *format, ...) { START(a, format); return strlen(text), scan(NULL, text, format, &a); }
MODEL int vsscanf(const char *text, const char *format, va_list list) { COPY(a, list); return strlen(text), scan(NULL, text, format, &a); }

MODEL_ALIAS(scanf, __isoc99_scanf, __isoc23_scanf)
MODEL_ALIAS(vscanf, __isoc99_vscanf, __isoc23_vscanf)
MODEL_ALIAS(fscanf, __isoc99_fscanf, __isoc23_fscanf)
MODEL_ALIAS(vfscanf, __isoc99_vfscanf, __isoc23_vfscanf)
MODEL_ALIAS(sscanf, __isoc99_sscanf, __isoc23_sscanf)
MODEL_ALIAS(vsscanf, __isoc99_vsscanf, __isoc23_vsscanf)
