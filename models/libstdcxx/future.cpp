// What <future> leaves to the library.
#include <cupel_threads.h>
#include <future>

MODEL_LIST(std::__future_base, std::future_error, std::future_category, std::__throw_future_error, std::__atomic_futex_unsigned_base)

extern "C" int __cupel_futex_wait(unsigned *word, unsigned expected, bool timed), __cupel_futex_wake(unsigned *word, int most);

namespace std {

namespace {

struct FutureCategory : error_category {
  const char *name() const noexcept override { return "future"; }
  string message(int number) const override {
    const char *const texts[] = {"Unknown error", "Future already retrieved", "Promise already satisfied", "No associated state", "Broken promise"};
    return texts[number >= 1 && number <= 4 ? number : 0];
  }
};

[[clang::no_destroy]] constinit const FutureCategory category;

} // namespace

const error_category &future_category() noexcept { return category; }

future_error::~future_error() noexcept {}
const char *future_error::what() const noexcept { return logic_error::what(); }
void __throw_future_error(int number) { throw future_error(future_errc(number)); }

__future_base::_Result_base::_Result_base() = default;
__future_base::_Result_base::~_Result_base() = default;

#ifdef _GLIBCXX_HAVE_LINUX_FUTEX
bool __atomic_futex_unsigned_base::_M_futex_wait_until(unsigned *word, unsigned expected, bool timed, chrono::seconds, chrono::nanoseconds) {
  return __cupel_futex_wait(word, expected, timed) != TIMED_OUT;
}

bool __atomic_futex_unsigned_base::_M_futex_wait_until_steady(unsigned *word, unsigned expected, bool timed, chrono::seconds, chrono::nanoseconds) {
  return __cupel_futex_wait(word, expected, timed) != TIMED_OUT;
}

void __atomic_futex_unsigned_base::_M_futex_notify_all(unsigned *word) { __cupel_futex_wake(word, INT32_MAX); }
#endif

} // namespace std
