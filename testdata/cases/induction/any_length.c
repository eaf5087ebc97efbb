// Nested loops and a pointer walk a buffer of any length.
// expect: verified
#include <cupel.h>
#include <stdlib.h>

int main(void) {
  size_t n = cupel_any(unsigned), words = 0;
  char *text = cupel_buffer(n, "text"), *end = text + n;
  for (char *p = text; p < end; p++) {
    while (p + 1 < end && p[1] == ' ')
      p++;
    words++;
  }
  free(text);
  return words == 0;
}
