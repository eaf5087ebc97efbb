// calloc zeroes, realloc keeps contents or fails harmlessly, and blocks are aligned.
// expect: verified
#include <cupel.h>
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>

int main(void) {
  cupel_assert(calloc(SIZE_MAX / 2, 4) == NULL && errno == ENOMEM);
  void *aligned = aligned_alloc(64, 64);
  cupel_assert((uintptr_t)aligned % 64 == 0);
  free(aligned);

  int *small = calloc(2, sizeof(int));
  if (!small)
    return 0;
  cupel_assert((uintptr_t)small % 16 == 0);
  small[1] = 7;
  int *large = realloc(small, 4 * sizeof(int)), *kept = large ? large : small;
  cupel_assert(kept[0] == 0 && kept[1] == 7);
  free(kept);
}
