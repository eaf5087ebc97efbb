// A variable keeps its value.
// expect: verified
#include <cupel.h>
#include <stdlib.h>

int main(void) { cupel_assert(getenv("HOME") == getenv("HOME")); }
