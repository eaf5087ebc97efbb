// Schoolbook division of a number of SIZE bytes by a normalised divisor of two. A quotient digit
// is estimated from the leading bytes and may be two too large, but is corrected only once.
// expect: failed
// large: -DSIZE=120
#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 12
#endif

unsigned char nondet_uchar(void);

// Numbers are little-endian. The window is the three bytes of the remainder under the divisor.
static bool subtract_multiple(uint8_t *window, const uint8_t *divisor, unsigned digit) {
  unsigned borrow = 0;
  for (int i = 0; i < 3; i++) {
    unsigned product = (i < 2 ? divisor[i] * digit : 0) + borrow;
    borrow = (product >> 8) + (window[i] < (product & 0xff));
    window[i] = (uint8_t)(window[i] - product);
  }
  return borrow != 0;
}

static void add_back(uint8_t *window, const uint8_t *divisor) {
  unsigned carry = 0;
  for (int i = 0; i < 3; i++) {
    carry += window[i] + (i < 2 ? divisor[i] : 0u);
    window[i] = (uint8_t)carry;
    carry >>= 8;
  }
}

static void divide(uint8_t *rest, const uint8_t *divisor, uint8_t *quotient) {
  for (int j = SIZE - 2; j >= 0; j--) {
    unsigned digit = (unsigned)(rest[j + 2] << 8 | rest[j + 1]) / divisor[1];
    if (digit > 0xff) digit = 0xff;
    if (subtract_multiple(rest + j, divisor, digit)) {
      add_back(rest + j, divisor);
      digit--;
    }
    quotient[j] = (uint8_t)digit;
  }
}

int main(void) {
  uint8_t number[SIZE], rest[SIZE + 1] = {0}, quotient[SIZE] = {0}, divisor[2];
  for (int i = 0; i < SIZE; i++) number[i] = rest[i] = nondet_uchar();
  divisor[0] = nondet_uchar();
  divisor[1] = nondet_uchar() | 0x80;
  divide(rest, divisor, quotient);
  uint32_t whole = (uint32_t)(divisor[1] << 8 | divisor[0]), carry = (uint32_t)(rest[1] << 8 | rest[0]);
  bool exact = carry < whole;
  for (int i = 0; i < SIZE; i++) {
    carry += quotient[i] * whole;
    exact &= (uint8_t)carry == number[i];
    carry >>= 8;
  }
  assert(exact && carry == 0);
  return 0;
}
