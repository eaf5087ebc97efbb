// A detached thread outlives the variable that it refers to.
// expect: failed
#include <thread>

static void start() {
  int result = 0;
  std::thread([&] { result = 1; }).detach();
}

int main() { start(); }
