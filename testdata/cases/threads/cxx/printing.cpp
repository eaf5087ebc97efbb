// Two threads may write to the standard streams at once.
// expect: verified
#include <iostream>
#include <thread>

static void greet(int n) { std::cout << "thread " << n << std::endl; }

int main() {
  std::thread other(greet, 1);
  greet(0);
  other.join();
}
