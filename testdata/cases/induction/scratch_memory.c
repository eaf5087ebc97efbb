// Each iteration frees what it allocates.
// expect: verified
#include <cupel.h>
#include <stdlib.h>

int main(void) {
  unsigned char state = 0;
  while (cupel_any(_Bool)) {
    unsigned char *scratch = malloc(4);
    if (!scratch)
      continue;
    scratch[state] = state;
    state = (scratch[state] + 2) & 3;
    free(scratch);
  }
  cupel_assert(state % 2 == 0);
}
