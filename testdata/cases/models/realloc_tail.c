// The bytes that realloc adds are uninitialised.
// expect: failed uninitialised
#include <cupel.h>
#include <stdlib.h>

int main(void) {
  char *bytes = realloc(cupel_buffer(1, "bytes"), 2);
  if (!bytes)
    _Exit(0);
  if (bytes[1] == 1)
    bytes[0] = 0;
  free(bytes);
}
