// The pointer past one array may equal the start of another.
// expect: failed assertion
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

int main(void) {
  int a[2], b[2];
  assert(a + 2 != b);
}
