// C++20's jthread, latch and semaphore hand a value there and back.
// expect: verified
// flags: -- -std=c++20
#include <cassert>
#include <latch>
#include <semaphore>
#include <thread>

int main() {
  std::latch asked(1);
  std::binary_semaphore answered(0);
  int value = 0;
  std::jthread other([&] {
    asked.wait();
    value *= 2;
    answered.release();
  });
  value = 21;
  asked.count_down();
  answered.acquire();
  assert(value == 42);
}
