// A weak compare-exchange may fail though nobody interferes.
// expect: failed assertion
#include <atomic>
#include <cassert>
#include <thread>

int main() {
  std::atomic<int> state{0};
  std::thread([&] {
    int expected = 0;
    state.compare_exchange_weak(expected, 1);
  }).join();
  assert(state == 1);
}
