// A variable can be longer than the buffer.
// expect: failed bounds
#include <stdlib.h>
#include <string.h>

int main(void) {
  char home[16];
  const char *value = getenv("HOME");
  if (value)
    strcpy(home, value);
}
