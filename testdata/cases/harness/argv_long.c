// A fault that needs a long argument is never verified away.
// expect: inconclusive unmodelled
#include <string.h>

int main(int argc, char **argv) {
  char name[32];
  strcpy(name, argv[0]);
}
