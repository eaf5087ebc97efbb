// A line of input is used as a format.
// expect: failed format
#include <stdio.h>

int main(void) {
  char line[3];
  if (fgets(line, sizeof line, stdin))
    printf(line);
}
