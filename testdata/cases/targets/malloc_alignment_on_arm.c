// expect: failed assertion
// flags: --target armv7-unknown-linux-gnueabihf
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
int main(void) {
  void *p = malloc(16);
  assert((uintptr_t)p % 16 == 0);
  free(p);
}
