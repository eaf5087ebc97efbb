// A pointer rounded up inside a byte buffer is aligned, and keeps its block.
// expect: verified
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

int main(void) {
  static char raw[15];
  uint32_t *word = (uint32_t *)(((uintptr_t)raw + 7) & ~(uintptr_t)7);
  word[0] = 1;
  word[1] = nondet_uint() | 2;
  assert(word[0] == 1 && word[1] != 0);
}
