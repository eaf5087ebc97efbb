// expect: failed dangling
#include <stdio.h>
int main(void) {
  fclose(stdout);
  puts("late");
}
