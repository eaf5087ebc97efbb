// Two SHA-256 compression functions, one by the standard and one with a rolling schedule, agree.
// The round constants are inputs, so this holds for the real ones too.
// expect: verified
#include <assert.h>
#include <stdint.h>

unsigned nondet_uint(void);
unsigned char nondet_uchar(void);

static uint32_t k[64];

static uint32_t right(uint32_t x, int n) { return x >> n | x << (32 - n); }
static uint32_t left(uint32_t x, int n) { return (x << n) ^ (x >> (32 - n)); }

static void by_the_standard(uint32_t state[8], const uint8_t block[64]) {
  uint32_t w[64], a = state[0], b = state[1], c = state[2], d = state[3];
  uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
  for (int t = 0; t < 16; t++)
    w[t] = (uint32_t)block[4 * t] << 24 | block[4 * t + 1] << 16 | block[4 * t + 2] << 8 | block[4 * t + 3];
  for (int t = 16; t < 64; t++)
    w[t] = (right(w[t - 2], 17) ^ right(w[t - 2], 19) ^ w[t - 2] >> 10) + w[t - 7] +
           (right(w[t - 15], 7) ^ right(w[t - 15], 18) ^ w[t - 15] >> 3) + w[t - 16];
  for (int t = 0; t < 64; t++) {
    uint32_t t1 = h + (right(e, 6) ^ right(e, 11) ^ right(e, 25)) + ((e & f) ^ (~e & g)) + k[t] + w[t];
    uint32_t t2 = (right(a, 2) ^ right(a, 13) ^ right(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    h = g, g = f, f = e, e = d + t1, d = c, c = b, b = a, a = t1 + t2;
  }
  state[0] += a, state[1] += b, state[2] += c, state[3] += d;
  state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

static void rolling(uint32_t state[8], const uint8_t block[64]) {
  uint32_t w[16] = {0}, v[8];
  for (int i = 0; i < 64; i++)
    w[i / 4] = w[i / 4] << 8 | block[i];
  for (int i = 0; i < 8; i++)
    v[i] = state[i];
  for (unsigned t = 0; t < 64; t++) {
    if (t >= 16) {
      uint32_t x = w[(t + 1) & 15], y = w[(t + 14) & 15];
      w[t & 15] += left(x ^ left(x, 21), 25) ^ x >> 3;
      w[t & 15] += w[(t + 9) & 15] + (left(y ^ left(y, 30), 15) ^ y >> 10);
    }
#define V(i) v[(i - t) & 7]
    V(7) += w[t & 15] + k[t];
    V(7) += (V(6) ^ (V(4) & (V(5) ^ V(6)))) + left(V(4) ^ left(V(4) ^ left(V(4), 18), 27), 26);
    V(3) += V(7);
    V(7) += ((V(0) & V(1)) | (V(2) & (V(0) | V(1)))) + left(V(0) ^ left(V(0) ^ left(V(0), 23), 21), 30);
  }
  for (int i = 0; i < 8; i++)
    state[i] += v[i];
}

int main(void) {
  uint32_t first[8], second[8];
  uint8_t block[64];
  for (int i = 0; i < 64; i++)
    block[i] = nondet_uchar(), k[i] = nondet_uint();
  for (int i = 0; i < 8; i++)
    first[i] = second[i] = nondet_uint();
  by_the_standard(first, block);
  rolling(second, block);
  for (int i = 0; i < 8; i++)
    assert(first[i] == second[i]);
}
