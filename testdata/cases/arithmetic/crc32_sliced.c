// CRC-32C four bytes at a time, through four tables, agrees with a branchless bitwise one on 64 bytes.
// expect: verified
#include <assert.h>
#include <stdint.h>
#include <string.h>

unsigned char nondet_uchar(void);

static uint32_t tables[4][256];

static uint32_t eight_steps(uint32_t crc) {
  for (int i = 0; i < 8; i++)
    crc = crc >> 1 ^ (0x82F63B78u & -(crc & 1));
  return crc;
}

int main(void) {
  for (int i = 0; i < 256; i++)
    for (uint32_t t = 0, crc = (uint32_t)i; t < 4; t++)
      tables[t][i] = crc = eight_steps(crc);

  uint8_t data[64];
  uint32_t bitwise = ~0u, sliced = ~0u, word;
  for (int i = 0; i < 64; i++) {
    data[i] = nondet_uchar();
    bitwise = eight_steps(bitwise ^ data[i]);
  }
  for (int i = 0; i < 64; i += 4) {
    memcpy(&word, data + i, sizeof word);
    word ^= sliced;
    sliced = tables[3][word & 255] ^ tables[2][word >> 8 & 255] ^ tables[1][word >> 16 & 255] ^ tables[0][word >> 24];
  }
  assert(bitwise == sliced);
}
