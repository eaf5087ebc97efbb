// SHA-256 with its schedule folded into the rounds agrees with one that computes it first.
// expect: verified
#include <assert.h>
#include <stdint.h>
#include <string.h>

unsigned nondet_uint(void);

#define ROTATE __builtin_rotateright32
static uint32_t k[64], message[16];

static void by_table(uint32_t state[8]) {
  uint32_t w[64], v[8];
  for (int i = 0; i < 64; i++) {
    if (i < 16) {
      w[i] = __builtin_bswap32(message[i]);
      continue;
    }
    uint32_t low = ROTATE(w[i - 15], 7) ^ ROTATE(w[i - 15], 18) ^ w[i - 15] / 8;
    uint32_t high = ROTATE(w[i - 2], 17) ^ ROTATE(w[i - 2], 19) ^ w[i - 2] / 1024;
    w[i] = w[i - 16] + low + w[i - 7] + high;
  }
  memcpy(v, state, sizeof v);
  for (int i = 0; i < 64; i++) {
    uint32_t t = k[i] + w[i] + ((v[4] & v[5]) | (v[6] & ~v[4])) + v[7] + (ROTATE(v[4], 25) ^ ROTATE(v[4], 11) ^ ROTATE(v[4], 6));
    uint32_t u = (v[1] ^ ((v[0] ^ v[1]) & (v[1] ^ v[2]))) + (ROTATE(v[0], 22) ^ ROTATE(v[0], 13) ^ ROTATE(v[0], 2));
    memmove(v + 1, v, 7 * sizeof *v);
    v[0] = t + u;
    v[4] += t;
  }
  for (int i = 0; i < 8; i++)
    state[i] += v[i];
}

static uint32_t turn(uint32_t x, int n) { return (uint32_t)(((uint64_t)x << 32 | x) >> n); }

static uint32_t word(uint32_t *w, int i) {
  const uint8_t *bytes = (const uint8_t *)&message[i % 16];
  if (i < 16)
    return w[i] = bytes[3] + 256u * bytes[2] + 65536u * bytes[1] + 16777216u * bytes[0];
  uint32_t a = w[(i - 15) % 16], b = w[(i - 2) % 16];
  return w[i % 16] += (turn(b, 19) ^ b >> 10 ^ turn(b, 17)) + w[(i - 7) % 16] + (turn(a, 18) ^ a >> 3 ^ turn(a, 7));
}

#define ROUND(a, b, c, d, e, f, g, h, i)                                                 \
  h += word(w, i) + (g ^ (e & (f ^ g))) + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + k[i]; \
  d += h;                                                                                \
  h += ((a & b) ^ (c & (a ^ b))) + (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22))

static void unrolled(uint32_t s[8]) {
  uint32_t w[16], a = s[0], b = s[1], c = s[2], d = s[3], e = s[4], f = s[5], g = s[6], h = s[7];
  for (int i = 0; i < 64; i += 8) {
    ROUND(a, b, c, d, e, f, g, h, i);
    ROUND(h, a, b, c, d, e, f, g, i + 1);
    ROUND(g, h, a, b, c, d, e, f, i + 2);
    ROUND(f, g, h, a, b, c, d, e, i + 3);
    ROUND(e, f, g, h, a, b, c, d, i + 4);
    ROUND(d, e, f, g, h, a, b, c, i + 5);
    ROUND(c, d, e, f, g, h, a, b, i + 6);
    ROUND(b, c, d, e, f, g, h, a, i + 7);
  }
  s[0] += a, s[1] += b, s[2] += c, s[3] += d, s[4] += e, s[5] += f, s[6] += g, s[7] += h;
}

int main(void) {
  uint32_t first[8], second[8];
  for (int i = 0; i < 64; i++)
    k[i] = nondet_uint(), message[i % 16] = nondet_uint();
  for (int i = 0; i < 8; i++)
    first[i] = second[i] = nondet_uint();
  by_table(first);
  unrolled(second);
  assert(memcmp(first, second, sizeof first) == 0);
}
