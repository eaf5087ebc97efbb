// A handler runs after main returns.
// expect: failed double-free
#include <stdlib.h>

static char *buffer;

static void clean_up(void) { free(buffer); }

int main(void) {
  buffer = malloc(4);
  atexit(clean_up);
  free(buffer);
}
