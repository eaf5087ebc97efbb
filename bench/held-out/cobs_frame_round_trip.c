// Consistent overhead byte stuffing: a frame holds no zero, grows by a bounded amount and
// decodes to the packet.
// expect: verified
// large: -DSIZE=100
#include <assert.h>
#include <stddef.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 10
#endif

unsigned char nondet_uchar(void);
unsigned nondet_uint(void);

#define FRAME (SIZE + SIZE / 254 + 2)

static size_t stuff(const uint8_t *packet, size_t length, uint8_t *frame) {
  size_t code_at = 0, out = 1;
  uint8_t code = 1;
  for (size_t i = 0; i < length; i++) {
    if (packet[i] != 0) {
      frame[out++] = packet[i];
      code++;
    }
    if (packet[i] == 0 || code == 0xff) {
      frame[code_at] = code;
      code_at = out++;
      code = 1;
    }
  }
  frame[code_at] = code;
  return out;
}

static int unstuff(const uint8_t *frame, size_t length, uint8_t *packet) {
  int out = 0;
  uint8_t code = 0xff, left = 0;
  for (size_t i = 0; i < length; i++) {
    if (frame[i] == 0) return -1;
    if (left > 0) {
      packet[out++] = frame[i];
    } else {
      if (code != 0xff) packet[out++] = 0;
      code = left = frame[i];
    }
    left--;
  }
  return left == 0 ? out : -1;
}

int main(void) {
  uint8_t packet[SIZE], frame[FRAME] = {0}, decoded[SIZE] = {0};
  size_t length = nondet_uint();
  __CPROVER_assume(length <= SIZE);
  for (size_t i = 0; i < SIZE; i++) packet[i] = nondet_uchar();
  size_t framed = stuff(packet, length, frame);
  assert(framed <= length + length / 254 + 1);
  assert(unstuff(frame, framed, decoded) == (int)length);
  for (size_t i = 0; i < length; i++) assert(decoded[i] == packet[i]);
  return 0;
}
