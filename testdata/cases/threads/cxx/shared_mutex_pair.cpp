// A reader under a shared lock never sees half of a writer's change.
// expect: verified
#include <cassert>
#include <mutex>
#include <shared_mutex>
#include <thread>

int main() {
  std::shared_mutex lock;
  int low = 0, high = 0;
  std::thread writer([&] {
    std::unique_lock guard(lock);
    low = high = 1;
  });
  {
    std::shared_lock guard(lock);
    assert(low == high);
  }
  writer.join();
}
