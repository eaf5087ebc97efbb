// A main that ignores argv is verified for every argc.
// expect: verified
#include <cupel.h>

int main(int argc, char **argv) { cupel_assert(argc > 0); }
