// Every form of new and delete goes through the ones that the program replaces.
// expect: verified
#include <cstdlib>
#include <cupel.h>
#include <new>

static int live;

void *operator new(std::size_t size) {
  void *block = std::malloc(size);
  cupel_assume(block);
  return live++, block;
}

void operator delete(void *block) noexcept { live--, std::free(block); }

int main() {
  int *one = new int, *many = new int[3];
  cupel_assert(live == 2);
  delete one;
  delete[] many;
  cupel_assert(live == 0);
}
