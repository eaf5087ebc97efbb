// A function's static, a call_once and a thread_local are each made as often as they should be.
// expect: verified
#include <atomic>
#include <cassert>
#include <mutex>
#include <thread>

static int made, called;
static std::atomic<int> left;
static std::once_flag flag;
struct Single { Single() { made++; } };
struct Own { int uses = 0; ~Own() { left++; } };

static void work() {
  static Single single;
  thread_local Own own;
  std::call_once(flag, [] { called++; });
  assert(made == 1 && called == 1 && ++own.uses == 1);
}

int main() {
  std::thread other(work);
  work();
  other.join();
  assert(left == 1);
}
