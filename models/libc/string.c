#include <cupel_model.h>

MODEL void *memcpy(void *to, const void *from, size_t size) { return __builtin_memcpy(to, from, size); }

MODEL void *memmove(void *to, const void *from, size_t size) { return __builtin_memmove(to, from, size); }

MODEL void *memset(void *to, int byte, size_t size) { return __builtin_memset(to, byte, size); }

/* Both ranges must be whole, even where they differ early. */
MODEL int memcmp(const void *left, const void *right, size_t size) {
  const unsigned char *a = left, *b = right;
  if (size == 0)
    return 0;
  unsigned char last;
  __builtin_memcpy(&last, a + (size - 1), 1);
  __builtin_memcpy(&last, b + (size - 1), 1);
  for (size_t i = 0; i < size; i++)
    if (a[i] != b[i])
      return a[i] - b[i];
  return 0;
}

MODEL int bcmp(const void *left, const void *right, size_t size) { return memcmp(left, right, size); }

MODEL void *memchr(const void *bytes, int byte, size_t size) {
  const unsigned char *s = bytes;
  for (size_t i = 0; i < size; i++)
    if (s[i] == (unsigned char)byte)
      return (void *)(s + i);
  return NULL;
}

MODEL size_t strlen(const char *s) {
  size_t length = 0;
  while (s[length])
    length++;
  return length;
}

MODEL size_t strnlen(const char *s, size_t limit) {
  size_t length = 0;
  while (length < limit && s[length])
    length++;
  return length;
}

MODEL int strncmp(const char *left, const char *right, size_t limit) {
  for (size_t i = 0; i < limit; i++) {
    unsigned char a = left[i], b = right[i];
    if (a != b || a == 0)
      return a - b;
  }
  return 0;
}

MODEL int strcmp(const char *left, const char *right) { return strncmp(left, right, SIZE_MAX); }

/* Unlike a struct assignment, these may not even copy a range onto itself. */
static void copy_apart(char *to, const char *from, size_t size) {
  if (to == from && size != 0)
    __cupel_fail("overlap", "the string is copied onto itself");
  __builtin_memcpy(to, from, size);
}

MODEL char *strcpy(char *to, const char *from) {
  copy_apart(to, from, strlen(from) + 1);
  return to;
}

MODEL char *strncpy(char *to, const char *from, size_t size) {
  size_t length = strnlen(from, size);
  copy_apart(to, from, length < size ? length + 1 : size);
  __builtin_memset(to + length, 0, size - length);
  return to;
}

MODEL char *strcat(char *to, const char *from) {
  strcpy(to + strlen(to), from);
  return to;
}

MODEL char *strchr(const char *s, int character) {
  for (size_t i = 0;; i++) {
    if (s[i] == (char)character)
      return (char *)s + i;
    if (s[i] == 0)
      return NULL;
  }
}
