// A greedy LZ77 compressor with overlapping matches: expanding its tokens gives back the text.
// expect: verified
// large: -DSIZE=70
#include <assert.h>
#include <stdint.h>
#include <string.h>

#ifndef SIZE
#define SIZE 7
#endif

unsigned char nondet_uchar(void);

#define WINDOW 3
#define MIN_MATCH 2

struct token { uint8_t distance, value; }; // a literal if the distance is 0, else a length

static unsigned match_length(const uint8_t *text, unsigned at, unsigned distance) {
  unsigned n = 0;
  while (at + n < SIZE && n < 255 && text[at + n] == text[at + n - distance]) n++;
  return n;
}

static unsigned compress(const uint8_t *text, struct token *tokens) {
  unsigned count = 0;
  for (unsigned at = 0; at < SIZE; count++) {
    unsigned best = 0, best_distance = 0;
    for (unsigned distance = 1; distance <= WINDOW && distance <= at; distance++) {
      unsigned n = match_length(text, at, distance);
      if (n > best) best = n, best_distance = distance;
    }
    if (best >= MIN_MATCH) {
      tokens[count] = (struct token){(uint8_t)best_distance, (uint8_t)best};
      at += best;
    } else {
      tokens[count] = (struct token){0, text[at++]};
    }
  }
  return count;
}

static unsigned expand(const struct token *tokens, unsigned count, uint8_t *text) {
  unsigned at = 0;
  for (unsigned i = 0; i < count; i++) {
    struct token t = tokens[i];
    if (t.distance == 0) text[at++] = t.value;
    else for (unsigned n = 0; n < t.value; n++, at++) text[at] = text[at - t.distance];
  }
  return at;
}

int main(void) {
  uint8_t text[SIZE], expanded[SIZE] = {0};
  struct token tokens[SIZE] = {{0, 0}};
  for (unsigned i = 0; i < SIZE; i++) text[i] = nondet_uchar();
  unsigned count = compress(text, tokens);
  assert(expand(tokens, count, expanded) == SIZE);
  assert(memcmp(text, expanded, SIZE) == 0);
  return 0;
}
