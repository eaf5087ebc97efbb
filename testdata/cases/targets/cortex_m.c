// expect: verified
// flags: --target thumbv7m-none-eabi
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
  char text[24];
  assert((char)-1 > 0 && _Alignof(long long) == 8 && sizeof(size_t) == 4);
  snprintf(text, sizeof text, "%c%" PRId64, toupper('n'), INT64_C(1) << 40);
  assert(strcmp(text, "N1099511627776") == 0);
  assert(strtol(text + 1, NULL, 10) == INT32_MAX && errno == ERANGE);
  assert(sqrtf(9) == 3 && div(7, 2).rem == 1);
}
