// The functions of string.h and wchar.h that have a twin in the other, and those of strings.h.
#include <cupel_libc.h>

namespace {

int difference(char a, char b) { return (unsigned char)a - (unsigned char)b; }
int difference(wchar_t a, wchar_t b) { return (a > b) - (a < b); }

template <class C> size_t bytes(size_t count) {
  REQUIRE(count <= SIZE_MAX / sizeof(C), "the count is more than any array holds");
  return count * sizeof(C);
}

// Unlike a struct assignment, these may not even copy a range onto itself.
template <class C> void copy_apart(C *to, const C *from, size_t count) {
  if ((to == from) & (count != 0))
    __cupel_fail("overlap", "the string is copied onto itself");
  __builtin_memcpy(to, from, count * sizeof(C));
}

template <class C> size_t length(const C *s) {
  size_t n = 0;
  while (s[n])
    n++;
  return n;
}

template <class C> size_t length(const C *s, size_t limit) {
  size_t n = 0;
  while (n < limit && s[n])
    n++;
  return n;
}

// Both ranges must be whole, even where they differ early.
template <class C> int compare_ranges(const C *a, const C *b, size_t count) {
  __cupel_readable(a, bytes<C>(count));
  __cupel_readable(b, bytes<C>(count));
  for (size_t i = 0; i < count; i++)
    if (a[i] != b[i])
      return difference(a[i], b[i]);
  return 0;
}

template <bool ignoring_case, class C> int compare(const C *left, const C *right, size_t limit) {
  for (size_t i = 0; i < limit; i++) {
    C a = ignoring_case ? lower(left[i]) : left[i], b = ignoring_case ? lower(right[i]) : right[i];
    if ((a != b) | (a == 0))
      return difference(a, b);
  }
  return 0;
}

template <class C> C *find_in_range(const C *s, C wanted, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (s[i] == wanted)
      return (C *)s + i;
  return nullptr;
}

template <class C> C *find_or_end(const C *s, C wanted) {
  size_t i = 0;
  while ((s[i] != wanted) & (s[i] != 0))
    i++;
  return (C *)s + i;
}

template <class C> C *find(const C *s, C wanted) {
  for (size_t i = 0;; i++) {
    if (s[i] == wanted)
      return (C *)s + i;
    if (s[i] == 0)
      return nullptr;
  }
}

template <class C> C *find_last(const C *s, C wanted) {
  const C *last = nullptr;
  for (size_t i = 0;; i++) {
    last = s[i] == wanted ? s + i : last;
    if (s[i] == 0)
      return (C *)last;
  }
}

template <bool ignoring_case, class C> C *search(const C *text, const C *pattern) {
  for (size_t size = length(pattern), i = 0;; i++) {
    if (compare<ignoring_case>(text + i, pattern, size) == 0)
      return (C *)text + i;
    if (text[i] == 0)
      return nullptr;
  }
}

template <class C> bool is_among(C c, const C *set) {
  bool found = false;
  for (size_t i = 0; set[i]; i++)
    found |= set[i] == c;
  return found;
}

template <class C> size_t span(const C *s, const C *set, bool inside) {
  size_t n = 0;
  while ((s[n] != 0) & (is_among(s[n], set) == inside))
    n++;
  return n;
}

template <class C> C *find_any(const C *s, const C *set) {
  s += span(s, set, false);
  return *s ? (C *)s : nullptr;
}

// These two return the end of what they copied.
template <class C> C *copy(C *to, const C *from) {
  size_t n = length(from);
  copy_apart(to, from, n + 1);
  return to + n;
}

template <class C> C *copy_and_pad(C *to, const C *from, size_t count) {
  size_t n = length(from, count);
  copy_apart(to, from, n + (n < count));
  __builtin_memset(to + n, 0, bytes<C>(count - n));
  return to + n;
}

template <class C> void copy_and_end(C *to, const C *from, size_t count) {
  copy_apart(to, from, count);
  to[count] = 0;
}

template <class C> C *duplicate(const C *s, size_t count) {
  C *twin = (C *)malloc((count + 1) * sizeof(C));
  if (twin)
    copy_and_end(twin, s, count);
  return twin;
}

template <class C> C *next_token(C *s, const C *separators, C **rest) {
  s = s ? s : *rest;
  s += span(s, separators, true);
  C *end = s + span(s, separators, false);
  *rest = end + (*end != 0);
  if (end == s)
    return nullptr;
  if (*end)
    *end = 0;
  return s;
}

} // namespace

MODEL void *memcpy(void *to, const void *from, size_t size) { return __builtin_memcpy(to, from, size); }
MODEL void *mempcpy(void *to, const void *from, size_t size) { return (char *)__builtin_memcpy(to, from, size) + size; }
MODEL void *memmove(void *to, const void *from, size_t size) { return __builtin_memmove(to, from, size); }
MODEL void bcopy(const void *from, void *to, size_t size) { __builtin_memmove(to, from, size); }
MODEL void *memset(void *to, int byte, size_t size) { return __builtin_memset(to, byte, size); }
MODEL void bzero(void *to, size_t size) { __builtin_memset(to, 0, size); }
MODEL int memcmp(const void *a, const void *b, size_t size) { return compare_ranges((const char *)a, (const char *)b, size); }
MODEL void *memchr(const void *s, int byte, size_t size) { return find_in_range((const char *)s, char(byte), size); }
MODEL_ALIAS(bzero, explicit_bzero)
MODEL_ALIAS(memcmp, bcmp)

MODEL void *memrchr(const void *s, int byte, size_t size) {
  while (size-- > 0)
    if (((const char *)s)[size] == char(byte))
      return (char *)s + size;
  return nullptr;
}

MODEL void *memccpy(void *to, const void *from, int byte, size_t size) {
  const char *stop = find_in_range((const char *)from, char(byte), size);
  size_t copied = stop ? stop - (const char *)from + 1 : size;
  __builtin_memcpy(to, from, copied);
  return stop ? (char *)to + copied : nullptr;
}

MODEL void *memmem(const void *text, size_t size, const void *pattern, size_t pattern_size) {
  for (size_t i = 0; pattern_size <= size && i <= size - pattern_size; i++)
    if (compare_ranges((const char *)text + i, (const char *)pattern, pattern_size) == 0)
      return (char *)text + i;
  return nullptr;
}

MODEL size_t strlen(const char *s) { return length(s); }
MODEL size_t strnlen(const char *s, size_t limit) { return length(s, limit); }
MODEL int strcmp(const char *a, const char *b) { return compare<false>(a, b, SIZE_MAX); }
MODEL int strncmp(const char *a, const char *b, size_t limit) { return compare<false>(a, b, limit); }
MODEL int strcasecmp(const char *a, const char *b) { return compare<true>(a, b, SIZE_MAX); }
MODEL int strncasecmp(const char *a, const char *b, size_t limit) { return compare<true>(a, b, limit); }
MODEL char *stpcpy(char *to, const char *from) { return copy(to, from); }
MODEL char *strcpy(char *to, const char *from) { return copy(to, from), to; }
MODEL char *stpncpy(char *to, const char *from, size_t size) { return copy_and_pad(to, from, size); }
MODEL char *strncpy(char *to, const char *from, size_t size) { return copy_and_pad(to, from, size), to; }
MODEL char *strcat(char *to, const char *from) { return copy(to + length(to), from), to; }
MODEL char *strncat(char *to, const char *from, size_t limit) { return copy_and_end(to + length(to), from, length(from, limit)), to; }
MODEL char *strchr(const char *s, int c) { return find(s, char(c)); }
MODEL char *strchrnul(const char *s, int c) { return find_or_end(s, char(c)); }
MODEL char *strrchr(const char *s, int c) { return find_last(s, char(c)); }
MODEL char *strstr(const char *text, const char *pattern) { return search<false>(text, pattern); }
MODEL char *strcasestr(const char *text, const char *pattern) { return search<true>(text, pattern); }
MODEL size_t strspn(const char *s, const char *set) { return span(s, set, true); }
MODEL size_t strcspn(const char *s, const char *set) { return span(s, set, false); }
MODEL char *strpbrk(const char *s, const char *set) { return find_any(s, set); }
MODEL char *strdup(const char *s) { return duplicate(s, length(s)); }
MODEL char *strndup(const char *s, size_t limit) { return duplicate(s, length(s, limit)); }
MODEL char *strtok_r(char *s, const char *separators, char **rest) { return next_token(s, separators, rest); }
MODEL_ALIAS(strcmp, strcoll)
MODEL_ALIAS(strchr, index)
MODEL_ALIAS(strrchr, rindex)
MODEL_ALIAS(strdup, __strdup)
MODEL_ALIAS(strtok_r, __strtok_r)

MODEL char *strtok(char *s, const char *separators) {
  static char *rest;
  return next_token(s, separators, &rest);
}

MODEL char *strsep(char **rest, const char *separators) {
  char *token = *rest;
  if (token && (*rest = find_any(token, separators)))
    *(*rest)++ = 0;
  return token;
}

MODEL size_t strlcpy(char *to, const char *from, size_t size) {
  size_t n = length(from);
  if (size != 0)
    copy_and_end(to, from, smaller(n, size - 1));
  return n;
}
MODEL_ALIAS(strlcpy, strxfrm)

MODEL size_t strlcat(char *to, const char *from, size_t size) {
  size_t used = length(to, size);
  return used + strlcpy(to + used, from, size - used);
}

MODEL int ffs(int n) { return __builtin_ffs(n); }
MODEL int ffsl(long n) { return __builtin_ffsl(n); }
MODEL int ffsll(long long n) { return __builtin_ffsll(n); }

MODEL wchar_t *wmemcpy(wchar_t *to, const wchar_t *from, size_t count) {
  return (wchar_t *)__builtin_memcpy(to, from, bytes<wchar_t>(count));
}
MODEL wchar_t *wmemmove(wchar_t *to, const wchar_t *from, size_t count) {
  return (wchar_t *)__builtin_memmove(to, from, bytes<wchar_t>(count));
}
MODEL int wmemcmp(const wchar_t *a, const wchar_t *b, size_t count) { return compare_ranges(a, b, count); }
MODEL wchar_t *wmemchr(const wchar_t *s, wchar_t c, size_t count) { return find_in_range(s, c, count); }
MODEL size_t wcslen(const wchar_t *s) { return length(s); }
MODEL size_t wcsnlen(const wchar_t *s, size_t limit) { return length(s, limit); }
MODEL int wcscmp(const wchar_t *a, const wchar_t *b) { return compare<false>(a, b, SIZE_MAX); }
MODEL int wcsncmp(const wchar_t *a, const wchar_t *b, size_t limit) { return compare<false>(a, b, limit); }
MODEL int wcscasecmp(const wchar_t *a, const wchar_t *b) { return compare<true>(a, b, SIZE_MAX); }
MODEL wchar_t *wcscpy(wchar_t *to, const wchar_t *from) { return copy(to, from), to; }
MODEL wchar_t *wcsncpy(wchar_t *to, const wchar_t *from, size_t count) { return copy_and_pad(to, from, count), to; }
MODEL wchar_t *wcscat(wchar_t *to, const wchar_t *from) { return copy(to + length(to), from), to; }
MODEL wchar_t *wcsncat(wchar_t *to, const wchar_t *from, size_t limit) {
  return copy_and_end(to + length(to), from, length(from, limit)), to;
}
MODEL wchar_t *wcschr(const wchar_t *s, wchar_t c) { return find(s, c); }
MODEL wchar_t *wcsrchr(const wchar_t *s, wchar_t c) { return find_last(s, c); }
MODEL wchar_t *wcsstr(const wchar_t *text, const wchar_t *pattern) { return search<false>(text, pattern); }
MODEL size_t wcsspn(const wchar_t *s, const wchar_t *set) { return span(s, set, true); }
MODEL size_t wcscspn(const wchar_t *s, const wchar_t *set) { return span(s, set, false); }
MODEL wchar_t *wcspbrk(const wchar_t *s, const wchar_t *set) { return find_any(s, set); }
MODEL wchar_t *wcsdup(const wchar_t *s) { return duplicate(s, length(s)); }
MODEL wchar_t *wcstok(wchar_t *s, const wchar_t *separators, wchar_t **rest) { return next_token(s, separators, rest); }
MODEL_ALIAS(wcscmp, wcscoll)

MODEL wchar_t *wmemset(wchar_t *to, wchar_t c, size_t count) {
  for (size_t i = 0; i < count; i++)
    to[i] = c;
  return to;
}
