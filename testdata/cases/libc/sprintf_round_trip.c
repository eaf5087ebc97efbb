// Any 16-bit number survives printing and reading.
// expect: verified
#include <cupel.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
  char text[7];
  short n = cupel_any(short);
  int length = sprintf(text, "%d", n);
  cupel_assert(length == (int)strlen(text) && atoi(text) == n);
}
