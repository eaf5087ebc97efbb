// Pointers that are integers on only some paths.
#include <assert.h>
#include <stdint.h>

union cell { int *pointer; uintptr_t bits; };

static int *tagged_if(int c, int *p, unsigned tag) {
  union cell cell = {p};
  if (c) cell.bits |= tag & 3, cell.bits &= ~(uintptr_t)(tag & 1), cell.bits &= ~(uintptr_t)(tag & 2);
  return cell.pointer;
}

void verified__difference(int c, unsigned tag) {
  int a[4];
  assert(tagged_if(c, a + 2, tag) - a == 2);
}

void verified__order(int c, int d, unsigned tag) {
  int a[4];
  assert(tagged_if(c, a + 1, tag) < tagged_if(d, a + 2, tag));
}

void pointer_arithmetic__difference_of_two_blocks(int c, unsigned tag) {
  int a[4], b[4];
  volatile long difference = tagged_if(c, a, tag) - tagged_if(c, c ? b : a + 1, tag);
}

void pointer_arithmetic__order_of_two_blocks(int c, unsigned tag) {
  int a[4], b[4];
  volatile int less = tagged_if(c, a, tag) < tagged_if(c, c ? b : a + 1, tag);
}
