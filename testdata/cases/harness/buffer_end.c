// A buffer has exactly the size that was asked for.
// expect: failed bounds
#include <cupel.h>
#include <stdlib.h>

int main(void) {
  size_t size = cupel_any(size_t);
  char *bytes = cupel_buffer(size, "bytes");
  bytes[size] = 0;
  free(bytes);
}
