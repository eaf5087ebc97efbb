// An index is past the size, though inside the block.
// expect: failed precondition
#include <cupel.h>
#include <vector>

int main() {
  std::vector<int> v(4);
  v.pop_back();
  return v[cupel_any(unsigned) % 4];
}
