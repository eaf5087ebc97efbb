// The least long has no absolute value.
// expect: failed overflow
#include <cupel.h>
#include <stdlib.h>

int main(void) {
  long (*absolute)(long) = labs;
  return absolute(cupel_any(long)) == 3;
}
