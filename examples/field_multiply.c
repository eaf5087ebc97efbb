// Multiplication modulo 2^130 - 5 in five 26-bit limbs equals the definition, for all operands.
// expect: verified
#include <cupel.h>
#include <stdint.h>

#define LIMBS 5
#define BITS 26
#define MASK ((UINT32_C(1) << BITS) - 1)

// Limbs that run past 2^130 come back at the bottom, multiplied by 5.
static void multiply(uint32_t out[LIMBS], const uint32_t a[LIMBS], const uint32_t b[LIMBS]) {
  uint64_t carry = 0;
  for (int k = 0; k < LIMBS; k++) {
    for (int i = 0; i < LIMBS; i++)
      carry += (uint64_t)a[i] * (i <= k ? b[k - i] : 5 * b[LIMBS + k - i]);
    out[k] = (uint32_t)carry & MASK;
    carry >>= BITS;
  }
  carry = out[0] + 5 * carry;
  out[0] = (uint32_t)carry & MASK;
  out[1] += (uint32_t)(carry >> BITS);
}

typedef unsigned _BitInt(320) wide;

static wide value(const uint32_t limb[LIMBS]) {
  wide sum = 0;
  for (int i = 0; i < LIMBS; i++)
    sum += (wide)limb[i] << (BITS * i);
  return sum;
}

int main(void) {
  const wide prime = ((wide)1 << 130) - 5;
  uint32_t a[LIMBS], b[LIMBS], product[LIMBS];
  for (int i = 0; i < LIMBS; i++) {
    a[i] = cupel_any(uint32_t);
    b[i] = cupel_any(uint32_t);
    cupel_assume(a[i] < 2 << BITS && b[i] < 2 << BITS);
  }
  multiply(product, a, b);
  cupel_assert(value(product) % prime == value(a) * value(b) % prime);
}
