// The string functions agree with each other on every short string.
// expect: verified
#include <cupel.h>
#include <string.h>

int main(void) {
  char a[5], b[5], both[9], padded[8];
  cupel_havoc(a);
  cupel_havoc(b);
  a[4] = b[4] = 0;
  size_t length = strlen(a);
  cupel_assert(strchr(a, 0) == a + length && memchr(a, 0, 5) == a + length);
  cupel_assert(strnlen(a, 2) == (length < 2 ? length : 2));
  cupel_assert((strcmp(a, b) < 0) == (strcmp(b, a) > 0));
  cupel_assert(strcmp("\x80", a) > 0 || (unsigned char)a[0] >= 0x80);
  cupel_assert(strlen(strcat(strcpy(both, a), b)) == length + strlen(b));
  cupel_assert(strncmp(both, a, length) == 0 && memcmp(both, a, length) == 0);
  cupel_assert(strncpy(padded, a, sizeof padded)[7] == 0 && strcmp(padded, a) == 0);
}
