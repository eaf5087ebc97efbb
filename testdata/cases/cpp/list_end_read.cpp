// The end of a list lies where its size is, so reading it stays inside the object.
// expect: failed precondition
#include <cupel.h>
#include <algorithm>
#include <list>

int main() {
  std::list<int> values{1, 2}, copy = values;
  return *std::find(copy.begin(), copy.end(), cupel_any(int)) == 0;
}
