// memcmp needs both whole ranges, even when the first bytes differ.
// expect: failed bounds
#include <string.h>

int main(void) {
  char a[2] = "a", b[4] = "bcd";
  size_t size = sizeof b;
  return memcmp(a, b, size) == 0;
}
