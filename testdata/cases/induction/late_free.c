// A block is freed, through a copy of its pointer, in an iteration that unrolling does not reach.
// expect: inconclusive time
// flags: --timeout=1
#include <cupel.h>
#include <stdlib.h>

int main(void) {
  char *block = cupel_buffer(1, "block"), *alias = block;
  for (unsigned long round = 0; cupel_any(_Bool); round++)
    if (round == 4000000000)
      free(alias);
  free(block);
}
