// Montgomery's reduction in limbs of 26 bits, with a masked final subtraction, gives x / 2^78 modulo M.
// expect: verified
#include <assert.h>
#include <stdint.h>

typedef unsigned _BitInt(256) wide;
enum { LIMBS = 3, BITS = 26, MASK = (1 << BITS) - 1 };
static const uint32_t M[LIMBS] = {0x2f1c6d5, 0x13a94e7, 0x1b0003};

uint64_t nondet_u64(void);

static uint32_t negated_inverse(uint32_t odd) {
  uint32_t x = odd;
  for (int i = 0; i < 4; i++) x *= 2 - odd * x;
  return -x & MASK;
}

static void reduce(uint32_t *r, const uint64_t *x) {
  uint32_t n[LIMBS], borrow = 0, spill = 0;
  uint64_t carry = 0;
  for (int i = 0; i < 2 * LIMBS - 1; i++) {
    carry += x[i];
    for (int k = 0; k < LIMBS; k++)
      if (k < i && i - k < LIMBS) carry += (uint64_t)n[k] * M[i - k];
    if (i < LIMBS) {
      n[i] = (uint32_t)carry * negated_inverse(M[0]) & MASK;
      carry += (uint64_t)n[i] * M[0];
    } else {
      r[i - LIMBS] = carry & MASK;
    }
    carry >>= BITS;
  }
  r[LIMBS - 1] = (uint32_t)carry;
  for (int i = 0; i < LIMBS; i++) {
    uint32_t difference = r[i] - M[i] - borrow;
    r[i] = difference & MASK, borrow = difference >> 31;
  }
  for (int i = 0; i < LIMBS; i++) {
    spill += r[i] + (M[i] & -borrow);
    r[i] = spill & MASK, spill >>= BITS;
  }
}

int main(void) {
  uint64_t x[2 * LIMBS - 1];
  uint32_t r[LIMBS];
  wide input = 0, modulus = 0, result = 0;
  for (int i = 0; i < 2 * LIMBS - 1; i++) {
    x[i] = nondet_u64();
    __CPROVER_assume(x[i] < 1ull << 54);
    input += (wide)x[i] << BITS * i;
  }
  for (int i = 0; i < LIMBS; i++) modulus += (wide)M[i] << BITS * i;
  __CPROVER_assume(input < modulus << BITS * LIMBS);
  reduce(r, x);
  for (int i = 0; i < LIMBS; i++) result += (wide)r[i] << BITS * i;
  assert(result < modulus);
  assert((result << BITS * LIMBS) % modulus == input % modulus);
}
