// Reaching abort is a fault.
// expect: failed abort
#include <cupel.h>
#include <stdlib.h>

int main(void) {
  if (cupel_any(int) == 5)
    abort();
}
