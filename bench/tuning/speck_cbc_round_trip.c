// The Speck32/64 cipher with SIZE rounds, in CBC mode: decryption, which runs the key schedule
// backwards from its last state, undoes encryption.
// expect: verified
// large: -DSIZE=40
#include <assert.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 4
#endif

unsigned short nondet_ushort(void);

#define BLOCKS 2

struct block { uint16_t x, y; };
struct schedule { uint16_t key, words[3]; };

static uint16_t rotate(uint16_t v, int left) { return (uint16_t)(v << left | v >> (16 - left)); }

static void mix(uint16_t *x, uint16_t *y, uint16_t key) {
  *x = (uint16_t)(rotate(*x, 9) + *y) ^ key;
  *y = rotate(*y, 2) ^ *x;
}

static void unmix(uint16_t *x, uint16_t *y, uint16_t key) {
  *y = rotate(*y ^ *x, 14);
  *x = rotate((uint16_t)((*x ^ key) - *y), 7);
}

static struct schedule encrypt_block(struct block *b, struct schedule s) {
  for (uint16_t round = 0; round < SIZE; round++) {
    mix(&b->x, &b->y, s.key);
    mix(&s.words[round % 3], &s.key, round);
  }
  return s;
}

static void decrypt_block(struct block *b, struct schedule s) {
  for (uint16_t round = SIZE; round-- > 0;) {
    unmix(&s.words[round % 3], &s.key, round);
    unmix(&b->x, &b->y, s.key);
  }
}

int main(void) {
  struct schedule first = {nondet_ushort(), {0}}, last;
  struct block plain[BLOCKS], cipher[BLOCKS + 1];
  for (int i = 0; i < 3; i++) first.words[i] = nondet_ushort();
  cipher[0].x = nondet_ushort();
  cipher[0].y = nondet_ushort();
  for (int i = 0; i < BLOCKS; i++) {
    plain[i].x = nondet_ushort();
    plain[i].y = nondet_ushort();
    cipher[i + 1] = (struct block){plain[i].x ^ cipher[i].x, plain[i].y ^ cipher[i].y};
    last = encrypt_block(&cipher[i + 1], first);
  }
  for (int i = 0; i < BLOCKS; i++) {
    struct block b = cipher[i + 1];
    decrypt_block(&b, last);
    assert((b.x ^ cipher[i].x) == plain[i].x && (b.y ^ cipher[i].y) == plain[i].y);
  }
  return 0;
}
