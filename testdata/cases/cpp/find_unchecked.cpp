// The result of find is used, though the key may be absent.
// expect: failed precondition
#include <cupel.h>
#include <map>

int main() {
  std::map<int, int> ages{{1, 30}, {2, 40}};
  return ages.find(cupel_any(int))->second == 0;
}
