// A jthread waits on an atomic for the value that is published before it.
// expect: verified
// flags: -- -std=c++20
#include <atomic>
#include <cassert>
#include <thread>

static std::atomic<int> ready;
static int value;

int main() {
  std::jthread other([] {
    ready.wait(0);
    assert(value == 42);
  });
  value = 42;
  ready = 1;
  ready.notify_one();
}
