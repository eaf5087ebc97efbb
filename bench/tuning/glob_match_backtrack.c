// An iterative matcher for * and ? against a dynamic program. After a mismatch it resumes at the
// character that failed, not one past where the star last stopped, and so misses overlaps.
// expect: failed
// large: -DSIZE=100
#include <assert.h>
#include <stdbool.h>
#include <stddef.h>

#ifndef SIZE
#define SIZE 10
#endif

char nondet_char(void);

static bool matches(const char *pattern, const char *name) {
  const char *after_star = NULL, *resume = NULL;
  while (*name) {
    if (*pattern == '*') {
      after_star = ++pattern;
      resume = name;
    } else if (*pattern == '?' || *pattern == *name) {
      pattern++;
      name++;
    } else if (after_star) {
      pattern = after_star;
      resume = name = name > resume ? name : name + 1;
    } else {
      return false;
    }
  }
  while (*pattern == '*') pattern++;
  return *pattern == '\0';
}

static bool matches_by_table(const char *pattern, const char *name) {
  bool rest[SIZE + 2][SIZE + 2] = {{false}}; // whether pattern + p matches name + n
  for (int p = SIZE; p >= 0; p--) {
    for (int n = SIZE; n >= 0; n--) {
      if (pattern[p] == '\0') rest[p][n] = name[n] == '\0';
      else if (pattern[p] == '*') rest[p][n] = rest[p + 1][n] || (name[n] && rest[p][n + 1]);
      else rest[p][n] = name[n] && (pattern[p] == '?' || pattern[p] == name[n]) && rest[p + 1][n + 1];
    }
  }
  return rest[0][0];
}

int main(void) {
  char pattern[SIZE + 1] = {0}, name[SIZE + 1] = {0};
  for (int i = 0; i < SIZE; i++) {
    pattern[i] = nondet_char();
    name[i] = nondet_char();
  }
  assert(matches(pattern, name) == matches_by_table(pattern, name));
  return 0;
}
