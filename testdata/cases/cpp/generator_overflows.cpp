// The checks inside a coroutine survive its splitting.
// expect: failed overflow
// flags: -- -std=c++20
#include <coroutine>
#include <cupel.h>

struct generator {
  struct promise_type {
    int value;
    generator get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int next) { return value = next, std::suspend_always(); }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};

static generator count_from(int n) {
  for (;;)
    co_yield n++;
}

int main() {
  int first = cupel_any(int);
  auto handle = count_from(first).handle;
  handle(), handle();
  handle.destroy();
}
