// A pointer walks an array, and the result points into it.
// expect: verified
#include <cupel.h>
#include <stddef.h>

const char *find(const char *s, size_t n, char c)
  cupel_requires(cupel_fresh(s, n))
  cupel_ensures(cupel_result == NULL || (cupel_between(s, cupel_result, s + n) && cupel_result != s + n && *cupel_result == c))
{
  for (const char *p = s; p != s + n; p++) cupel_invariant(cupel_between(s, p, s + n))
    if (*p == c)
      return p;
  return NULL;
}

char after(const char *s, size_t n) cupel_requires(cupel_fresh(s, n)) cupel_ensures(cupel_result == 0 || cupel_result == ':') {
  const char *colon = find(s, n, ':');
  return colon ? *colon : 0;
}
