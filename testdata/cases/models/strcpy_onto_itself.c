// strcpy may not copy a string onto itself.
// expect: failed overlap
#include <string.h>

int main(void) {
  char s[] = "abc", *same = s;
  strcpy(s, same);
}
