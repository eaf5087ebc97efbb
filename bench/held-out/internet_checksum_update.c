// A router rewrites two words of a header of SIZE words and patches the Internet checksum
// incrementally. The receiver, which sums in the other byte order, still accepts the header.
// expect: verified
// large: -DSIZE=20
#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 2
#endif

unsigned char nondet_uchar(void);
unsigned short nondet_ushort(void);

#define BYTES (2 * SIZE + 2) // the checksum comes first

static uint16_t fold(uint32_t sum) {
  sum = (sum & 0xffff) + (sum >> 16);
  return (uint16_t)(sum + (sum >> 16));
}

static uint16_t load(const uint8_t *p) { return (uint16_t)(p[0] << 8 | p[1]); }

static void store(uint8_t *p, uint16_t word) {
  p[0] = (uint8_t)(word >> 8);
  p[1] = (uint8_t)word;
}

static void seal(uint8_t *header) {
  uint32_t sum = 0;
  for (int i = 2; i < BYTES; i += 2) sum += load(header + i);
  store(header, (uint16_t)~fold(sum));
}

static void rewrite(uint8_t *header, int offset, uint16_t word) {
  uint32_t sum = (uint16_t)~load(header);
  sum += (uint16_t)~load(header + offset);
  store(header, (uint16_t)~fold(sum + word));
  store(header + offset, word);
}

static bool intact(const uint8_t *header) {
  uint32_t sum = 0;
  for (int i = 0; i < BYTES; i += 2) sum += (uint32_t)(header[i] | header[i + 1] << 8);
  return fold(sum) == 0xffff;
}

int main(void) {
  uint8_t header[BYTES] = {0};
  for (int i = 2; i < BYTES; i++) header[i] = nondet_uchar();
  header[2] |= 0x40; // the version, so that no header is all zeros
  seal(header);
  rewrite(header, BYTES - 2, nondet_ushort());
  rewrite(header, 2, (uint16_t)(load(header + 2) ^ nondet_uchar()));
  assert(intact(header));
  return 0;
}
