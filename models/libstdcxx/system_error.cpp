// Error codes, and the exceptions that carry them.
#define _GLIBCXX_ASSERTIONS 1
#include <cstring>
#include <cupel_model.h>
#include <ios>

MODEL_LIST(std::_V2, std::iostream_category, std::error_code, std::system_error, std::__throw_system_error, std::ios_base::failure,
           std::__throw_ios_failure)

namespace std {

error_category::~error_category() {}
error_condition error_category::default_error_condition(int number) const noexcept { return {number, *this}; }
bool error_category::equivalent(int number, const error_condition &condition) const noexcept {
  return default_error_condition(number) == condition;
}
bool error_category::equivalent(const error_code &code, int number) const noexcept { return code == error_code(number, *this); }
error_condition error_code::default_error_condition() const noexcept { return category().default_error_condition(value()); }

namespace {

struct Category : error_category {
  const char *title;

  constexpr Category(const char *title) : title(title) {}
  bool is_streams() const { return *title == 'i'; }
  const char *name() const noexcept override { return title; }
  string message(int number) const override { return !is_streams() ? strerror(number) : number == 1 ? "iostream error" : "Unknown error"; }
  error_condition default_error_condition(int number) const noexcept override {
    return {number, is_streams() ? *this : generic_category()};
  }
};

[[clang::no_destroy]] constinit const Category generic("generic"), platform("system"), streams("iostream");

} // namespace

inline namespace _V2 {
const error_category &generic_category() noexcept { return generic; }
const error_category &system_category() noexcept { return platform; }
} // namespace _V2

const error_category &iostream_category() noexcept { return streams; }

system_error::~system_error() noexcept {}

ios_base::failure::failure(const string &text) : system_error(io_errc::stream, text) {}
ios_base::failure::failure(const string &text, const error_code &code) : system_error(code, text) {}
ios_base::failure::failure(const char *text, const error_code &code) : system_error(code, text) {}
ios_base::failure::~failure() noexcept {}
const char *ios_base::failure::what() const noexcept { return runtime_error::what(); }

void __throw_system_error(int number) { throw system_error(number, generic); }
void __throw_ios_failure(const char *text) { throw ios_base::failure(text); }

} // namespace std
