// printf reads the whole of a %s argument.
// expect: failed bounds
#include <stdio.h>

int main(void) {
  char letters[2] = {'a', 'b'};
  printf("%d %f %s", 1, 2.0, letters);
}
