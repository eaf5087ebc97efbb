// At the end of the input, >> stores nothing.
// expect: failed uninitialised
#include <iostream>

int main() {
  int n;
  std::cin >> n;
  std::cout << n << std::endl;
}
