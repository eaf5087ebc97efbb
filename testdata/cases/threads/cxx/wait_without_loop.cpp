// A wait may end without a notification.
// expect: failed assertion
#include <cassert>
#include <condition_variable>
#include <mutex>
#include <thread>

int main() {
  std::mutex lock;
  std::condition_variable changed;
  bool ready = false;
  std::thread other([&] {
    std::lock_guard<std::mutex> guard(lock);
    ready = true;
    changed.notify_all();
  });
  {
    std::unique_lock<std::mutex> guard(lock);
    if (!ready)
      changed.wait(guard);
    assert(ready);
  }
  other.join();
}
