// Knuth-Morris-Pratt search finds the same occurrences as comparing at every position.
// expect: verified
// large: -DSIZE=80
#include <assert.h>
#include <stddef.h>
#include <string.h>

#ifndef SIZE
#define SIZE 8
#endif

unsigned char nondet_uchar(void);
char nondet_char(void);

#define PATTERN 4

struct matches { int count, first; };

static void note(struct matches *m, int at) {
  if (m->count++ == 0) m->first = at;
}

static int extend(const char *pattern, const int *border, int matched, char c) {
  while (matched > 0 && pattern[matched] != c) matched = border[matched - 1];
  return pattern[matched] == c ? matched + 1 : 0;
}

static struct matches search(const char *text, const char *pattern, int length) {
  int border[PATTERN] = {0};
  for (int i = 1; i < length; i++) border[i] = extend(pattern, border, border[i - 1], pattern[i]);
  struct matches m = {0, -1};
  for (int i = 0, matched = 0; i < SIZE; i++) {
    matched = extend(pattern, border, matched, text[i]);
    if (matched == length) {
      note(&m, i + 1 - length);
      matched = border[length - 1];
    }
  }
  return m;
}

int main(void) {
  char text[SIZE], pattern[PATTERN];
  int length = 1 + nondet_uchar() % PATTERN;
  for (int i = 0; i < SIZE; i++) text[i] = nondet_char();
  for (int i = 0; i < PATTERN; i++) pattern[i] = nondet_char();
  struct matches expected = {0, -1};
  for (int at = 0; at + length <= SIZE; at++)
    if (memcmp(text + at, pattern, (size_t)length) == 0) note(&expected, at);
  struct matches found = search(text, pattern, length);
  assert(found.count == expected.count && found.first == expected.first);
  return 0;
}
