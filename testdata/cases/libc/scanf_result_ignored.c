// scanf may store nothing.
// expect: failed uninitialised
#include <stdio.h>

int main(void) {
  int n;
  scanf("%d", &n);
  return n == 0;
}
