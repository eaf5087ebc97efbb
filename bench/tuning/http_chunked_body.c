// A byte-at-a-time decoder of HTTP's chunked transfer coding. The check that a chunk fits in
// the body wraps around for a huge chunk that follows a small one.
// expect: failed
// large: -DSIZE=560
#include <assert.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 56
#endif

unsigned char nondet_uchar(void);

#define BODY (SIZE / 4)

enum state { LENGTH, EXTENSION, LENGTH_LF, DATA, DATA_CR, DATA_LF, DONE, BROKEN };
struct decoder { enum state state; uint16_t chunk, used; uint8_t digits; };

static int hex_value(uint8_t c) {
  if (c >= '0' && c <= '9') return c - '0';
  c |= 0x20;
  return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

static enum state feed(struct decoder *d, uint8_t c, uint8_t *body) {
  switch (d->state) {
  case LENGTH:
    if (hex_value(c) >= 0) {
      if (++d->digits > 4) return BROKEN;
      d->chunk = (uint16_t)(d->chunk * 16 + hex_value(c));
      return LENGTH;
    }
    if (d->digits == 0) return BROKEN;
    return c == ';' ? EXTENSION : c == '\r' ? LENGTH_LF : BROKEN;
  case EXTENSION:
    return c == '\r' ? LENGTH_LF : EXTENSION;
  case LENGTH_LF: {
    uint16_t total = d->used + d->chunk;
    if (c != '\n' || total > BODY) return BROKEN;
    d->digits = 0;
    return d->chunk ? DATA : DONE;
  }
  case DATA:
    body[d->used++] = c;
    return --d->chunk ? DATA : DATA_CR;
  case DATA_CR:
    return c == '\r' ? DATA_LF : BROKEN;
  case DATA_LF:
    return c == '\n' ? LENGTH : BROKEN;
  default:
    return d->state;
  }
}

int main(void) {
  uint8_t body[BODY] = {0};
  struct decoder d = {LENGTH, 0, 0, 0};
  for (int i = 0; i < SIZE; i++) d.state = feed(&d, nondet_uchar(), body);
  assert(d.used <= BODY);
  return 0;
}
