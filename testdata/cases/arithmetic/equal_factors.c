// Products of equal factors are equal, and a quotient and remainder put the dividend back together.
// expect: verified
#include <assert.h>
#include <stdint.h>

uint64_t nondet_u64(void);

static uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }
static uint64_t branchless_smaller(uint64_t a, uint64_t b) { return b ^ ((a ^ b) & -(uint64_t)(a < b)); }

int main(void) {
  uint64_t a = nondet_u64(), b = nondet_u64(), scale = nondet_u64();
  assert(smaller(a, b) * scale == scale * branchless_smaller(a, b));
  if (b != 0) {
    assert(a / b * b + a % b == a);
    assert(a % b < b && a / b <= a);
  }
}
