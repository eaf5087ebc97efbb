// What <thread>, <mutex> and <condition_variable> leave to the library.
#include <condition_variable>
#include <cupel_model.h>
#include <mutex>
#include <thread>

MODEL_LIST(std::thread, std::condition_variable, std::__once_callable, std::__once_call)

namespace std {

thread::_State::~_State() = default;

extern "C" void *__cupel_run_std_thread(void *state) noexcept {
  thread::_State_ptr{static_cast<thread::_State *>(state)}->_M_run();
  return nullptr;
}

void thread::_M_start_thread(_State_ptr state, void (*)()) { pthread_create(&_M_id._M_thread, nullptr, __cupel_run_std_thread, state.release()); }

void thread::join() {
  if (int error = joinable() ? pthread_join(_M_id._M_thread, nullptr) : EINVAL)
    __throw_system_error(error);
  _M_id = id();
}

void thread::detach() {
  if (int error = joinable() ? pthread_detach(_M_id._M_thread) : EINVAL)
    __throw_system_error(error);
  _M_id = id();
}

unsigned thread::hardware_concurrency() noexcept { return __cupel_any_uint("hardware_concurrency()"); }

condition_variable::condition_variable() noexcept = default;
condition_variable::~condition_variable() noexcept = default;
void condition_variable::wait(unique_lock<mutex> &lock) { _M_cond.wait(*lock.mutex()); }
void condition_variable::notify_one() noexcept { _M_cond.notify_one(); }
void condition_variable::notify_all() noexcept { _M_cond.notify_all(); }

__thread void *__once_callable;
__thread void (*__once_call)();

} // namespace std

MODEL void __once_proxy() { std::__once_call(); }
