/* Characters in the "C" locale, which is the only one. */
#include <cupel_libc.h>

static int checked(int c) {
  __cupel_check(within(c, EOF, UCHAR_MAX), "invalid-value", "the character is neither EOF nor an unsigned char; cast it");
  return c;
}

#define UPPER(c) IN(c, 'A', 'Z')
#define LOWER(c) IN(c, 'a', 'z')
#define ALPHA(c) IN((c) | 32, 'a', 'z')
#define DIGIT(c) IN(c, '0', '9')
#define XDIGIT(c) (DIGIT(c) | IN((c) | 32, 'a', 'f'))
#define SPACE(c) (((c) == ' ') | IN(c, '\t', '\r'))
#define PRINT(c) IN(c, ' ', '~')
#define GRAPH(c) IN(c, '!', '~')
#define BLANK(c) (((c) == ' ') | ((c) == '\t'))
#define CNTRL(c) (IN(c, 0, 31) | ((c) == 127))
#define PUNCT(c) (GRAPH(c) & !ALNUM(c))
#define ALNUM(c) (ALPHA(c) | DIGIT(c))
#define IN(c, least, most) ((unsigned)(c) - (least) <= (most) - (least))

/* Only 0 is promised of a false answer. A true one is glibc's: the class's bit in its table. */
#ifdef __BIG_ENDIAN__
#define BIT(n) (1 << (n))
#else
#define BIT(n) ((n) < 8 ? 256 << (n) % 8 : 1 << (n) % 8)
#endif

#define CLASS(name, test, bit) \
  int isw##name(wint_t c) { return test(c) ? BIT(bit) : 0; } \
  int is##name(int c) { return isw##name(checked(c)); }

MODEL_LIST(isupper, islower, isalpha, isdigit, isxdigit, isspace, isprint, isgraph, isblank, iscntrl, ispunct, isalnum,
           iswupper, iswlower, iswalpha, iswdigit, iswxdigit, iswspace, iswprint, iswgraph, iswblank, iswcntrl, iswpunct, iswalnum)

#define CLASSES(X) \
  X(upper, UPPER, 0) X(lower, LOWER, 1) X(alpha, ALPHA, 2) X(digit, DIGIT, 3) X(xdigit, XDIGIT, 4) X(space, SPACE, 5) \
  X(print, PRINT, 6) X(graph, GRAPH, 7) X(blank, BLANK, 8) X(cntrl, CNTRL, 9) X(punct, PUNCT, 10) X(alnum, ALNUM, 11)

CLASSES(CLASS)

MODEL int tolower(int c) { return lower(checked(c)); }
MODEL int toupper(int c) { return upper(checked(c)); }
MODEL wint_t towlower(wint_t c) { return lower(c); }
MODEL wint_t towupper(wint_t c) { return upper(c); }
MODEL int isascii(int c) { return within(c, 0, 127); }
MODEL int toascii(int c) { return c & 127; }

/* glibc's macros index these. They start at EOF, so that a negative char is out of bounds. */
#define CLASSES_OF(c) \
  (UPPER(c) * BIT(0) | LOWER(c) * BIT(1) | ALPHA(c) * BIT(2) | DIGIT(c) * BIT(3) | XDIGIT(c) * BIT(4) | SPACE(c) * BIT(5) | \
   PRINT(c) * BIT(6) | GRAPH(c) * BIT(7) | BLANK(c) * BIT(8) | CNTRL(c) * BIT(9) | PUNCT(c) * BIT(10) | ALNUM(c) * BIT(11))
#define LOWERED(c) ((c) + 32 * UPPER(c))
#define RAISED(c) ((c) - 32 * LOWER(c))

MODEL const unsigned short __cupel_character_classes[257] = {0, EACH_OF_128(CLASSES_OF, 0)};
static const int32_t lower_case[] = {EOF, EACH_BYTE(LOWERED)}, upper_case[] = {EOF, EACH_BYTE(RAISED)};

MODEL const unsigned short *const *__ctype_b_loc(void) {
  static const unsigned short *const table = __cupel_character_classes + 1;
  return &table;
}

MODEL const int32_t *const *__ctype_tolower_loc(void) {
  static const int32_t *const table = lower_case + 1;
  return &table;
}

MODEL const int32_t *const *__ctype_toupper_loc(void) {
  static const int32_t *const table = upper_case + 1;
  return &table;
}
