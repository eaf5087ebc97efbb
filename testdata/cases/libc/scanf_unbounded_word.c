// %s has no width.
// expect: failed bounds
#include <stdio.h>

int main(void) {
  char word[16];
  return scanf("%s", word);
}
