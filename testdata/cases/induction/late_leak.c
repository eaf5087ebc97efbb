// Memory leaks in an iteration that unrolling does not reach.
// expect: inconclusive time
// flags: --timeout=1
#include <cupel.h>
#include <stdlib.h>

int main(void) {
  for (unsigned long round = 0; cupel_any(_Bool); round++) {
    void *block = malloc(1);
    if (round != 4000000000)
      free(block);
  }
}
