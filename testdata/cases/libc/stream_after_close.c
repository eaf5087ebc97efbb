// A stream is used after fclose.
// expect: failed dangling
#include <stdio.h>

int main(void) {
  FILE *log = fopen("log", "w");
  if (log && fclose(log) == 0)
    fputs("done", log);
}
