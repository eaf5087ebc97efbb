// An element loses its value in an iteration that unrolling does not reach.
// expect: inconclusive time
// flags: --timeout=1
#include <cupel.h>
#include <string.h>

int main(void) {
  char values[64] = {0}, unset[1];
  for (unsigned long round = 0; cupel_any(_Bool); round++)
    if (round >= 4000000000)
      memcpy(values + round % 64, unset, 1);
  return values[5] == 1;
}
