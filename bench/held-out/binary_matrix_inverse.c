// Gauss-Jordan elimination over GF(2), with a row in each word: when it succeeds, the result
// undoes the matrix on every vector. SIZE is at most 64.
// expect: verified
// large: -DSIZE=40
#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 4
#endif

unsigned long nondet_ulong(void);

#define COLUMNS (~UINT64_C(0) >> (64 - SIZE))

static uint64_t parity(uint64_t x) {
  for (int shift = 32; shift > 0; shift /= 2) x ^= x >> shift;
  return x & 1;
}

static uint64_t apply(const uint64_t *rows, uint64_t vector) {
  uint64_t result = 0;
  for (int r = 0; r < SIZE; r++) result |= parity(rows[r] & vector) << r;
  return result;
}

static bool invert(const uint64_t *matrix, uint64_t *inverse) {
  uint64_t work[SIZE];
  for (int r = 0; r < SIZE; r++) work[r] = matrix[r], inverse[r] = UINT64_C(1) << r;
  for (int c = 0; c < SIZE; c++) {
    for (int r = c + 1; r < SIZE; r++) {
      if (!(work[c] >> c & 1) && work[r] >> c & 1) {
        work[c] ^= work[r];
        inverse[c] ^= inverse[r];
      }
    }
    if (!(work[c] >> c & 1)) return false;
    for (int r = 0; r < SIZE; r++) {
      if (r != c && work[r] >> c & 1) {
        work[r] ^= work[c];
        inverse[r] ^= inverse[c];
      }
    }
  }
  return true;
}

int main(void) {
  uint64_t matrix[SIZE], inverse[SIZE], vector = nondet_ulong() & COLUMNS;
  for (int r = 0; r < SIZE; r++) matrix[r] = nondet_ulong() & COLUMNS;
  if (invert(matrix, inverse)) assert(apply(inverse, apply(matrix, vector)) == vector);
  return 0;
}
