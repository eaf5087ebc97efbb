// The small things that compiled C++ and libstdc++'s headers call.
#include <cupel_libc.h>

MODEL_LIST(std::__glibcxx_assert_fail, std::ios_base::Init, std::ios_base_library_init, std::_Sp_make_shared_tag, std::chrono,
           std::random_device)

MODEL void __cxa_pure_virtual() { __cupel_fail("bad-call", "a pure virtual function is called"); }
MODEL void __cxa_deleted_virtual() { __cupel_fail("bad-call", "a deleted virtual function is called"); }

namespace std {

[[noreturn]] void __glibcxx_assert_fail(const char *, int, const char *, const char *condition) noexcept {
  __cupel_fail("precondition", condition);
}

// The standard streams need no setting up.
struct ios_base {
  struct Init {
    Init();
    ~Init();
  };
};

ios_base::Init::Init() {}
ios_base::Init::~Init() {}
void ios_base_library_init() {}

class type_info;

struct _Sp_make_shared_tag {
  static bool _S_eq(const type_info &) noexcept;
};

bool _Sp_make_shared_tag::_S_eq(const type_info &) noexcept { return false; }

namespace chrono {
inline namespace _V2 {

struct time_point {
  int64_t nanoseconds;
};

struct system_clock {
  static time_point now() noexcept;
};

struct steady_clock {
  static time_point now() noexcept;
};

static time_point no_earlier_than(int64_t least) {
  int64_t now = __cupel_any_longlong("the clock's nanoseconds");
  __cupel_assume((now >= least) & (now < INT64_MAX / 2));
  return {now};
}

time_point system_clock::now() noexcept { return no_earlier_than(0); }

time_point steady_clock::now() noexcept {
  static time_point last;
  return last = no_earlier_than(last.nanoseconds);
}

} // namespace _V2
} // namespace chrono

template <class> struct char_traits;
template <class> class allocator;

inline namespace __cxx11 __attribute__((abi_tag("cxx11"))) {
template <class, class, class> struct basic_string;
}

struct random_device {
  void _M_init(const basic_string<char, char_traits<char>, allocator<char>> &);
  void _M_fini();
  unsigned _M_getval();
};

void random_device::_M_init(const basic_string<char, char_traits<char>, allocator<char>> &) {}
void random_device::_M_fini() {}
unsigned random_device::_M_getval() { return __cupel_any_uint("std::random_device"); }

} // namespace std
