// expect: verified
// flags: --32
#include <assert.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  char text[24];
  assert(sizeof(long) == 4 && sizeof(void *) == 4);
  snprintf(text, sizeof text, "%lu %lld", -1ul, 1ll << 32);
  assert(strcmp(text, "4294967295 4294967296") == 0);
}
