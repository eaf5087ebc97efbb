// libstdc++'s exception classes, declared here with the same layouts, and the functions that throw them.
#include <cupel_libc.h>

MODEL_LIST(std::exception, std::bad_exception, std::bad_alloc, std::bad_array_new_length, std::bad_cast, std::bad_typeid,
           std::bad_function_call, std::bad_weak_ptr, std::nested_exception, std::logic_error, std::domain_error,
           std::invalid_argument, std::length_error, std::out_of_range, std::runtime_error, std::range_error,
           std::overflow_error, std::underflow_error, std::__cow_string, __cxxabiv1::__forced_unwind,
           std::__throw_bad_exception, std::__throw_bad_alloc, std::__throw_bad_array_new_length, std::__throw_bad_cast,
           std::__throw_bad_typeid, std::__throw_bad_function_call, std::__throw_logic_error, std::__throw_domain_error,
           std::__throw_invalid_argument, std::__throw_length_error, std::__throw_out_of_range, std::__throw_out_of_range_fmt,
           std::__throw_runtime_error, std::__throw_range_error, std::__throw_overflow_error, std::__throw_underflow_error)

namespace {

// Copies of an exception share their message. One with arguments is formatted only if it is read.
struct Message {
  int references;
  char *formatted;
  size_t argument_count, arguments[4];
  char text[];
};

Message *new_message(const char *text, size_t size) {
  auto *message = (Message *)__cupel_allocate(sizeof(Message) + size + 1, MALLOC_ALIGNMENT, FAMILY_LIBRARY);
  *message = {1};
  __builtin_memcpy(message->text, text, size);
  message->text[size] = 0;
  return message;
}

enum { ROOM = 512 };

// The conversions are %s and %zu.
void format(Message *m) {
  size_t size = 0, *argument = m->arguments;
  for (const char *c = m->text; *c; c++)
    if (*c != '%')
      m->formatted[size++] = *c;
    else if (*++c == 's')
      size += snprintf(m->formatted + size, ROOM - size, "%s", (const char *)*argument++);
    else
      c++, size += snprintf(m->formatted + size, ROOM - size, "%zu", *argument++);
  m->formatted[size] = 0;
}

const char *read(Message *m) {
  if (m->argument_count == 0)
    return m->text;
  if (!m->formatted) {
    m->formatted = (char *)__cupel_allocate(ROOM, 1, FAMILY_LIBRARY);
    format(m);
  }
  return m->formatted;
}

} // namespace

namespace __cxxabiv1 {
struct __forced_unwind {
  virtual ~__forced_unwind() noexcept;
};
__forced_unwind::~__forced_unwind() noexcept {}
} // namespace __cxxabiv1

namespace std {

template <class> struct char_traits;
template <class> class allocator;

inline namespace __cxx11 __attribute__((abi_tag("cxx11"))) {
template <class C, class, class> struct basic_string {
  const C *data;
  size_t size;
};
} // namespace __cxx11

using string = basic_string<char, char_traits<char>, allocator<char>>;

struct exception {
  virtual ~exception() noexcept;
  virtual const char *what() const noexcept;
};

exception::~exception() noexcept {}
const char *exception::what() const noexcept { return "std::exception"; }

#define PLAIN(Name, Base, text) \
  struct Name : Base { ~Name() noexcept; const char *what() const noexcept; }; \
  Name::~Name() noexcept {} \
  const char *Name::what() const noexcept { return text; }

#define THROWN(Name, Base, text) PLAIN(Name, Base, text) [[noreturn]] void __throw_##Name() { throw Name(); }

THROWN(bad_exception, exception, "std::bad_exception")
THROWN(bad_alloc, exception, "std::bad_alloc")
THROWN(bad_array_new_length, bad_alloc, "std::bad_array_new_length")
THROWN(bad_cast, exception, "std::bad_cast")
THROWN(bad_typeid, exception, "std::bad_typeid")
THROWN(bad_function_call, exception, "bad_function_call")
PLAIN(bad_weak_ptr, exception, "bad_weak_ptr")

struct __cow_string {
  Message *message;

  __cow_string(const char *text, size_t size) : message(new_message(text, size)) {}
  __cow_string(const __cow_string &) noexcept;
  __cow_string &operator=(const __cow_string &) noexcept;
  ~__cow_string();
};

__cow_string::__cow_string(const __cow_string &other) noexcept : message(other.message) { message->references++; }

__cow_string &__cow_string::operator=(const __cow_string &other) noexcept {
  __cow_string old(other);
  old.message = message, message = other.message;
  return *this;
}

__cow_string::~__cow_string() {
  if (--message->references > 0)
    return;
  if (message->formatted)
    __cupel_release(message->formatted, FAMILY_LIBRARY);
  __cupel_release(message, FAMILY_LIBRARY);
}

#define THROWER(Name) [[noreturn]] void __throw_##Name(const char *text) { throw Name(text); }

#define WITH_MESSAGE(Name) \
  struct Name : exception { \
    __cow_string text; \
    explicit Name(const char *); \
    explicit Name(const string &); \
    Name(const Name &) noexcept; \
    Name(Name &&) noexcept; \
    Name &operator=(const Name &) noexcept, &operator=(Name &&) noexcept; \
    ~Name() noexcept; \
    const char *what() const noexcept; \
  }; \
  Name::Name(const char *s) : text(s, strlen(s)) {} \
  Name::Name(const string &s) : text(s.data, s.size) {} \
  Name::Name(const Name &other) noexcept : text(other.text) {} \
  Name::Name(Name &&other) noexcept : text(other.text) {} \
  Name &Name::operator=(const Name &other) noexcept { return text = other.text, *this; } \
  Name &Name::operator=(Name &&other) noexcept { return *this = other; } \
  Name::~Name() noexcept {} \
  const char *Name::what() const noexcept { return read(text.message); } \
  THROWER(Name)

#define DERIVED(Name, Base) \
  struct Name : Base { explicit Name(const char *); explicit Name(const string &); ~Name() noexcept; }; \
  Name::Name(const char *s) : Base(s) {} \
  Name::Name(const string &s) : Base(s) {} \
  Name::~Name() noexcept {} \
  THROWER(Name)

WITH_MESSAGE(logic_error)
DERIVED(domain_error, logic_error)
DERIVED(invalid_argument, logic_error)
DERIVED(length_error, logic_error)
DERIVED(out_of_range, logic_error)
WITH_MESSAGE(runtime_error)
DERIVED(range_error, runtime_error)
DERIVED(overflow_error, runtime_error)
DERIVED(underflow_error, runtime_error)

// Its conversions are %zu, and %s of a literal. Each takes one word.
[[noreturn]] void __throw_out_of_range_fmt(const char *format, ...) {
  out_of_range error(format);
  Message *message = error.text.message;
  va_list list;
  va_start(list, format);
  while (__cupel_next_variadic_type(&list))
    message->arguments[message->argument_count++] = va_arg(list, size_t);
  throw error;
}

namespace __exception_ptr {
struct exception_ptr {
  void *object;
  ~exception_ptr() noexcept;
};
} // namespace __exception_ptr

struct nested_exception {
  __exception_ptr::exception_ptr nested;
  virtual ~nested_exception() noexcept;
};

nested_exception::~nested_exception() noexcept {}

} // namespace std

MODEL void __cxa_bad_cast() { std::__throw_bad_cast(); }
MODEL void __cxa_bad_typeid() { std::__throw_bad_typeid(); }
MODEL void __cxa_throw_bad_array_new_length() { std::__throw_bad_array_new_length(); }
MODEL void __cupel_throw_bad_exception() { std::__throw_bad_exception(); }
