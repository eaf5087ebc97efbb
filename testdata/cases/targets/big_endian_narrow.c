// expect: verified
// flags: --target armeb-none-eabi
#include <arpa/inet.h>
#include <assert.h>
#include <cupel.h>
#include <endian.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  uint32_t word = cupel_any(uint32_t);
  unsigned char bytes[4];
  memcpy(bytes, &word, 4);
  assert(bytes[0] == word >> 24 && htonl(word) == word && htole32(word) >> 24 == bytes[3]);
  char text[8];
  snprintf(text, sizeof text, "%d%c", 42, 'x');
  assert(strcmp(text, "42x") == 0);
}
