// A parser of length-prefixed options stays inside every packet of up to 12 bytes.
// expect: verified
#include <cupel.h>
#include <stdint.h>
#include <stdlib.h>

static const uint8_t *find_option(const uint8_t *packet, size_t size, uint8_t tag) {
  for (size_t at = 0; size - at >= 2;) {
    size_t length = packet[at + 1];
    if (length > size - at - 2)
      return NULL;
    if (packet[at] == tag)
      return packet + at;
    at += 2 + length;
  }
  return NULL;
}

int main(void) {
  size_t size = cupel_any(size_t);
  cupel_assume(size <= 12);
  uint8_t *packet = cupel_buffer(size, "packet");

  const uint8_t *option = find_option(packet, size, 7);
  if (option)
    cupel_assert(option + 2 + option[1] <= packet + size);
  cupel_cover(option && option - packet == 10);
  free(packet);
}
