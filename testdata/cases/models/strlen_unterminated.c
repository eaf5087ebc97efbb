// strlen runs off an array that may hold no terminator.
// expect: failed bounds
#include <cupel.h>
#include <string.h>

int main(void) {
  char s[3];
  cupel_havoc(s);
  return strlen(s) == 9;
}
