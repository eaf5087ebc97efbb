/* cin, cout, cerr, clog and the ctype facet, laid out as libstdc++'s ABI has them. Being constants,
   they need no code to run before main. */
#include <cupel_libc.h>

/* The virtual tables, which the compiler emits with the classes. */
extern void *_ZTVSo[], *_ZTVSi[], *_ZTVSt5ctypeIcE[], *_ZTVN7__cupel7consoleE[];
extern const unsigned short __cupel_character_classes[];

#define ITSELF(c) (char)(c)

struct ctype {
  void *table;
  int references;
  void *locale;
  bool owns_classes;
  const int *upper, *lower;
  const unsigned short *classes;
  char widens, widened[256], narrowed[256], narrows;
};

MODEL struct ctype __cupel_ctype = {&_ZTVSt5ctypeIcE[2], 1, .classes = __cupel_character_classes + 1, 1, {EACH_BYTE(ITSELF)},
                                    {EACH_BYTE(ITSELF)}, 1};

struct buffer {
  void *table;
  char *get_area[3], *put_area[3];
  void *locale;
  char window[2];
};

static struct buffer keyboard = {&_ZTVN7__cupel7consoleE[2]}, screen = {&_ZTVN7__cupel7consoleE[2]};

struct ios {
  void *table;
  ptrdiff_t precision, width;
  int flags, exceptions, state;
  void *callbacks;
  struct word {
    void *pointer;
    long number;
  } no_word, own_words[8];
  int word_count;
  struct word *words;
  void *locale, *tie;
  char fill;
  bool has_fill;
  struct buffer *buffer;
  struct ctype *ctype;
  void *num_put, *num_get;
};

struct ostream {
  void *table;
  struct ios ios;
};

struct istream {
  void *table;
  ptrdiff_t count;
  struct ios ios;
};

enum { DEC = 2, SKIPWS = 1 << 12, UNITBUF = 1 << 13 };

#define IOS(self, tables, more_flags, tied, its_buffer)                                                                                    \
  {&tables[8],    6, .flags = DEC | SKIPWS | more_flags, .word_count = 8, self.ios.own_words, .tie = tied, ' ', true, &its_buffer,         \
   &__cupel_ctype}

MODEL_LIST(std::cout, std::cerr, std::clog, std::cin)

struct ostream _ZSt4cout = {&_ZTVSo[3], IOS(_ZSt4cout, _ZTVSo, 0, NULL, screen)};
struct ostream _ZSt4cerr = {&_ZTVSo[3], IOS(_ZSt4cerr, _ZTVSo, UNITBUF, &_ZSt4cout, screen)};
struct ostream _ZSt4clog = {&_ZTVSo[3], IOS(_ZSt4clog, _ZTVSo, 0, NULL, screen)};
struct istream _ZSt3cin = {&_ZTVSi[3], 0, IOS(_ZSt3cin, _ZTVSi, 0, &_ZSt4cout, keyboard)};
