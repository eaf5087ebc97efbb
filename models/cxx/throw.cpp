// Throwing and catching, as the Itanium C++ ABI has them. The engine does the unwinding.
#include <cupel_rtti.h>

MODEL_LIST(std::__exception_ptr, std::current_exception, std::rethrow_exception, std::uncaught_exception, std::uncaught_exceptions,
           std::terminate, std::set_terminate, std::get_terminate, std::unexpected, std::set_unexpected, std::get_unexpected)

using std::type_info;

extern "C" [[noreturn]] void __cupel_throw_bad_exception();

namespace {

// This comes just before the object that is thrown.
struct alignas(MALLOC_ALIGNMENT) Header {
  const type_info *type;
  void (*destroy)(void *);
  int references;
};

Header *header_of(void *object) { return (Header *)object - 1; }

// One journey of an object, from a throw to the end of its last handler. It is what unwinding carries.
struct Flight {
  void *object, *adjusted;
  Flight *outer;
  int handlers;
  bool rethrown;
  int allowed_count; // by the exception specification that it last broke
  const type_info **allowed;
};

thread_local Flight *caught;
thread_local int uncaught;

using Handler = void (*)();
Handler on_terminate, on_unexpected;

Handler exchange(Handler &place, Handler next) {
  Handler old = place;
  place = next;
  return old;
}

[[noreturn]] void launch(void *object) {
  auto *flight = (Flight *)__cupel_allocate(sizeof(Flight), MALLOC_ALIGNMENT, FAMILY_LIBRARY);
  *flight = {object, object};
  header_of(object)->references++, uncaught++;
  __cupel_note_throw(flight, header_of(object)->type->name);
  __cupel_throw(flight);
}

void let_go(void *object) {
  Header *header = header_of(object);
  if (--header->references > 0)
    return;
  if (header->destroy)
    header->destroy(object);
  __cupel_release(header, FAMILY_LIBRARY);
}

bool is_taken(Flight *flight, const type_info *handler) {
  void *object = flight->object;
  if (!__cupel_catches(handler, header_of(object)->type, &object))
    return false;
  flight->adjusted = object;
  return true;
}

bool is_allowed(Flight *flight, const type_info *const *types, int count) {
  for (int i = 0; i < count; i++)
    if (is_taken(flight, types[i]))
      return true;
  return false;
}

} // namespace

MODEL void *__cxa_allocate_exception(size_t size) noexcept {
  return (Header *)__cupel_allocate(sizeof(Header) + size, MALLOC_ALIGNMENT, FAMILY_LIBRARY) + 1;
}

MODEL void __cxa_free_exception(void *object) noexcept { __cupel_release(header_of(object), FAMILY_LIBRARY); }

MODEL void *__cxa_init_primary_exception(void *object, const type_info *type, void (*destroy)(void *)) noexcept {
  *header_of(object) = {type, destroy};
  return header_of(object);
}

MODEL _Noreturn void __cxa_throw(void *object, const type_info *type, void (*destroy)(void *)) {
  __cxa_init_primary_exception(object, type, destroy);
  launch(object);
}

MODEL int __cupel_select(Flight *flight, int count, const type_info **clauses) noexcept {
  for (int i = 0; i < count; i++) {
    if (!(uintptr_t(clauses[i]) & 1)) {
      if (is_taken(flight, clauses[i]))
        return __cupel_type_id(clauses[i]);
      continue;
    }
    int listed = uintptr_t(clauses[i]) / 2;
    if (!is_allowed(flight, clauses + i + 1, listed)) {
      size_t size = listed * sizeof *clauses;
      flight->allowed =
          (const type_info **)__builtin_memcpy(__cupel_allocate(size, MALLOC_ALIGNMENT, FAMILY_LIBRARY), clauses + i + 1, size);
      flight->allowed_count = listed;
      return -1;
    }
    i += listed;
  }
  return 0;
}

MODEL void *__cxa_get_exception_ptr(Flight *flight) noexcept { return flight->adjusted; }

MODEL void *__cxa_begin_catch(Flight *flight) noexcept {
  if (flight != caught)
    flight->outer = caught, caught = flight;
  flight->handlers++, flight->rethrown = false, uncaught--;
  return flight->adjusted;
}

MODEL void __cxa_end_catch() {
  Flight *flight = caught;
  if (--flight->handlers > 0)
    return;
  caught = flight->outer;
  if (!flight->rethrown)
    let_go(flight->object);
}

MODEL _Noreturn void __cxa_rethrow() {
  if (!caught)
    __cupel_fail("exception", "`throw;` is reached when no exception is being handled");
  caught->rethrown = true, uncaught++;
  __cupel_throw(caught);
}

MODEL const type_info *__cxa_current_exception_type() noexcept { return caught ? header_of(caught->object)->type : nullptr; }

namespace std {

Handler set_terminate(Handler next) noexcept { return exchange(on_terminate, next); }
Handler get_terminate() noexcept { return on_terminate; }
Handler set_unexpected(Handler next) noexcept { return exchange(on_unexpected, next); }
Handler get_unexpected() noexcept { return on_unexpected; }
int uncaught_exceptions() noexcept { return uncaught; }
bool uncaught_exception() noexcept { return uncaught > 0; }

// The program has failed, whatever its handler would do.
[[noreturn]] void terminate() noexcept {
  if (caught)
    __cupel_fail_at_throw(caught, "ends in std::terminate, as when it leaves a noexcept function or a destructor");
  __cupel_fail("exception", "std::terminate is called");
}

[[noreturn]] void unexpected() {
  if (on_unexpected)
    on_unexpected();
  terminate();
}

namespace __exception_ptr {

struct exception_ptr {
  void *object;

  explicit exception_ptr(void *) noexcept;
  exception_ptr(const exception_ptr &) noexcept;
  ~exception_ptr() noexcept;
  void _M_addref() noexcept;
  void _M_release() noexcept;
  void swap(exception_ptr &) noexcept;
  const type_info *__cxa_exception_type() const noexcept;
};

exception_ptr::exception_ptr(void *object) noexcept : object(object) { _M_addref(); }
exception_ptr::exception_ptr(const exception_ptr &other) noexcept : exception_ptr(other.object) {}
exception_ptr::~exception_ptr() noexcept { _M_release(); }
const type_info *exception_ptr::__cxa_exception_type() const noexcept { return header_of(object)->type; }

void exception_ptr::_M_addref() noexcept {
  if (object)
    header_of(object)->references++;
}

void exception_ptr::_M_release() noexcept {
  if (object)
    let_go(object);
  object = nullptr;
}

void exception_ptr::swap(exception_ptr &other) noexcept {
  void *mine = object;
  object = other.object, other.object = mine;
}

} // namespace __exception_ptr

using __exception_ptr::exception_ptr;

exception_ptr current_exception() noexcept { return exception_ptr(caught ? caught->object : nullptr); }

[[noreturn]] void rethrow_exception(exception_ptr pointer) {
  REQUIRE(pointer.object, "the exception_ptr is null");
  launch(pointer.object);
}

} // namespace std

// The handler may throw something that the specification allows. If not, std::bad_exception is tried.
MODEL _Noreturn void __cxa_call_unexpected(Flight *flight) {
  if (!on_unexpected)
    __cupel_fail_at_throw(flight, "leaves a function whose exception specification does not allow it");
  struct Handling {
    ~Handling() { __cxa_end_catch(); }
  } handling;
  __cxa_begin_catch(flight);
  const Flight broken = *flight;
  constexpr Handler attempts[] = {std::unexpected, __cupel_throw_bad_exception};
  for (Handler attempt : attempts) {
    try {
      attempt();
    } catch (...) {
      if (is_allowed(caught, broken.allowed, broken.allowed_count))
        throw;
    }
  }
  std::terminate();
}
