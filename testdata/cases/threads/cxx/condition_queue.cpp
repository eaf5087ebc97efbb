// A consumer waits for each of two items.
// expect: verified
#include <cassert>
#include <condition_variable>
#include <mutex>
#include <queue>
#include <thread>

extern "C" int nondet_int();

int main() {
  std::mutex lock;
  std::condition_variable filled;
  std::queue<int> items;
  const int sent[] = {nondet_int(), nondet_int()};
  std::thread producer([&] {
    for (int item : sent) {
      std::lock_guard<std::mutex> guard(lock);
      items.push(item);
      filled.notify_one();
    }
  });
  for (int item : sent) {
    std::unique_lock<std::mutex> guard(lock);
    filled.wait(guard, [&] { return !items.empty(); });
    assert(items.front() == item);
    items.pop();
  }
  producer.join();
}
