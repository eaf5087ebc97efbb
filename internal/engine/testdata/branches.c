/* 64 independent branches in a row: 2^64 paths. */
#include <assert.h>

int nondet_int(void);

static int flags[64];

int main(void) {
  int count = 0;
  for (int i = 0; i < 64; i++) {
    if (nondet_int() > i) {
      flags[i] = 1;
      count++;
    }
  }
  assert(count <= 64 && (count > 0 || !flags[17]) && (count < 64 || flags[40]));
  return 0;
}
