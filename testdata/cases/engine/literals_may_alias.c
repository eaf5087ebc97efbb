// Two string literals may share their storage.
// expect: failed assertion
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

int main(void) {
  const char *whole = "foobar", *tail = "bar";
  assert(whole + 3 != tail);
}
