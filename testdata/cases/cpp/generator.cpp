// A coroutine keeps its locals between resumptions.
// expect: verified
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
  short first = cupel_any(short);
  auto handle = count_from(first).handle;
  handle(), handle();
  cupel_assert(handle.promise().value == first + 1);
  handle.destroy();
}
