// expect: verified
// flags: --32
#include <cassert>
#include <vector>

int main() {
  std::vector<long> numbers{1, 2};
  numbers.push_back(3);
  assert(sizeof numbers == 12 && numbers[2] == 3);
}
