/* Output goes nowhere and may fail, but what it would read must be readable. */
#include <cupel_model.h>
#include <stdarg.h>

enum { EOF = -1 };

MODEL int putchar(int character) { return __cupel_any_bool("putchar fails") ? EOF : (unsigned char)character; }

MODEL int puts(const char *s) {
  strlen(s);
  int result = __cupel_any_int("the result of puts");
  return result < 0 ? EOF : result;
}

static bool is_flag(char c) { return c == '-' || c == '+' || c == ' ' || c == '#' || c == '0' || c == '\''; }

/* Reads a width or a precision. */
static int amount(const char **format, va_list *arguments) {
  if (**format == '*') {
    ++*format;
    return va_arg(*arguments, int);
  }
  int n = 0;
  for (; **format >= '0' && **format <= '9'; ++*format)
    n = n * 10 + (**format - '0');
  return n;
}

/* Reads a length modifier, giving 'q' for "ll", and 0 for those whose argument is an int. */
static char modifier(const char **format) {
  char c = **format;
  if (c != 'h' && c != 'l' && c != 'j' && c != 'z' && c != 't' && c != 'L')
    return 0;
  bool doubled = (c == 'h' || c == 'l') && (*format)[1] == c;
  *format += 1 + doubled;
  return c == 'h' ? 0 : doubled ? 'q' : c;
}

/* Passing a value to a function is a use of it, so it must be initialised. */
static void print_integer(uintmax_t n) {}
static void print_double(double x) {}
static void print_long_double(long double x) {}
static void print_pointer(void *p) {}

static uintmax_t integer(char length, va_list *arguments) {
  switch (length) {
  case 0: return va_arg(*arguments, unsigned);
  case 'l': return va_arg(*arguments, unsigned long);
  case 'z': case 't': return va_arg(*arguments, size_t);
  default: return va_arg(*arguments, unsigned long long);
  }
}

/* Takes the arguments of the conversion that follows a percent sign, and returns its last character. */
static const char *convert(const char *format, va_list *arguments) {
  while (is_flag(*format))
    format++;
  amount(&format, arguments);
  int precision = -1;
  if (*format == '.') {
    format++;
    precision = amount(&format, arguments);
  }
  char length = modifier(&format);
  switch (*format) {
  case '%':
    break;
  case 'c':
    print_integer(integer(0, arguments));
    break;
  case 'd': case 'i': case 'o': case 'u': case 'x': case 'X':
    print_integer(integer(length, arguments));
    break;
  case 'a': case 'A': case 'e': case 'E': case 'f': case 'F': case 'g': case 'G':
    if (length == 'L')
      print_long_double(va_arg(*arguments, long double));
    else
      print_double(va_arg(*arguments, double));
    break;
  case 'p':
    print_pointer(va_arg(*arguments, void *));
    break;
  case 's':
    if (length != 0)
      __cupel_unmodelled("printing a wide string");
    strnlen(va_arg(*arguments, const char *), precision < 0 ? SIZE_MAX : (size_t)precision);
    break;
  default:
    __cupel_unmodelled("this printf conversion");
  }
  return format;
}

MODEL int printf(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  for (; *format; format++)
    if (*format == '%')
      format = convert(format + 1, &arguments);
  va_end(arguments);
  return __cupel_any_int("the result of printf");
}
