// Two threads add to a counter under a lock_guard.
// expect: verified
#include <cassert>
#include <mutex>
#include <thread>

extern "C" unsigned nondet_uint();

int main() {
  std::mutex lock;
  unsigned total = 0, step = nondet_uint();
  auto add = [&] {
    std::lock_guard<std::mutex> guard(lock);
    total += step;
  };
  std::thread a(add), b(add);
  a.join();
  b.join();
  assert(total == 2 * step);
}
