// A buffer is both the destination and an argument.
// expect: failed overlap
#include <stdio.h>

int main(void) {
  char path[16] = "a";
  sprintf(path, "%s/b", path);
}
