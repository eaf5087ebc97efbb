// Quickselect with a three-way partition picks a percentile of latency samples. After swapping
// a large sample to the end it steps over the newcomer if that is equal to the one it replaced
// or to the pivot, though only the second is safe.
// expect: failed
// large: -DSIZE=50
#include <assert.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 5
#endif

unsigned char nondet_uchar(void);
unsigned short nondet_ushort(void);

struct band { int first, last; };

static void swap(uint16_t *a, uint16_t *b) {
  uint16_t t = *a;
  *a = *b;
  *b = t;
}

static struct band partition(uint16_t *v, int low, int high) {
  uint16_t pivot = v[low + (high - low) / 2];
  for (int i = low; i <= high;) {
    if (v[i] < pivot) {
      swap(&v[low++], &v[i++]);
    } else if (v[i] > pivot) {
      swap(&v[i], &v[high]);
      if (v[i] == pivot || v[i] == v[high]) i++;
      high--;
    } else {
      i++;
    }
  }
  return (struct band){low, high};
}

static uint16_t select_rank(uint16_t *v, int rank) {
  int low = 0, high = SIZE - 1;
  while (low < high) {
    struct band equal = partition(v, low, high);
    if (rank < equal.first) high = equal.first - 1;
    else if (rank > equal.last) low = equal.last + 1;
    else break;
  }
  return v[rank];
}

int main(void) {
  uint16_t samples[SIZE], work[SIZE];
  for (int i = 0; i < SIZE; i++) samples[i] = work[i] = nondet_ushort();
  int rank = nondet_uchar() % SIZE, less = 0, at_most = 0;
  uint16_t picked = select_rank(work, rank);
  for (int i = 0; i < SIZE; i++) {
    less += samples[i] < picked;
    at_most += samples[i] <= picked;
  }
  assert(less <= rank && rank < at_most);
  return 0;
}
