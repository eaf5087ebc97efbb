// Nothing runs after exit.
// expect: verified
#include <cupel.h>
#include <stdlib.h>

int main(void) {
  void (*leave)(int) = exit;
  leave(3);
  cupel_assert(0);
}
