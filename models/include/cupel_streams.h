// The members of libstdc++'s streams that the models define in place of its templates. They need
// no facets, and do no work on text that goes to or comes from outside the program.
#ifndef CUPEL_STREAMS_H
#define CUPEL_STREAMS_H

#define _GLIBCXX_ASSERTIONS 1
#include <bits/c++config.h>
#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE 0 // a member cannot be specialised once its class is declared to be instantiated

#include <cupel_model.h>
#include <istream>
#include <typeinfo>

#define EACH_PRINTED(X) X(bool) X(long) X(unsigned long) X(long long) X(unsigned long long) X(double) X(long double) X(const void *)
#define EACH_PARSED(X)                                                                                                                     \
  X(bool)                                                                                                                                  \
  X(unsigned short) X(unsigned) X(long) X(unsigned long) X(long long) X(unsigned long long) X(float) X(double) X(long double) X(void *)

namespace std {

#define DECLARE_PRINTED(T) template <> template <> ostream &ostream::_M_insert(T);
#define DECLARE_PARSED(T) template <> template <> istream &istream::_M_extract(T &);
EACH_PRINTED(DECLARE_PRINTED)
EACH_PARSED(DECLARE_PARSED)

template <> const ctype<char> &use_facet(const locale &);
template <> void ios::_M_cache_locale(const locale &);
template <> ostream &__ostream_insert(ostream &, const char *, streamsize);
template <> ostream &ostream::put(char);
template <> ostream &ostream::write(const char *, streamsize);
template <> ostream &ostream::flush();
template <> istream::sentry::sentry(istream &, bool);
template <> istream &istream::operator>>(short &);
template <> istream &istream::operator>>(int &);
template <> istream &ws(istream &);

extern template class basic_ios<char>;
extern template class basic_streambuf<char>;
extern template class basic_ostream<char>;
extern template class basic_istream<char>;
extern template class basic_iostream<char>;

} // namespace std

namespace __cupel {

// Whether a buffer is the console's or a file's, and not of a class that the program derived.
bool is_external(std::streambuf *buffer);

// What the buffers of files share with the console's.
extern const std::type_info *file_type;
int receive(std::streambuf &buffer, char *window);

inline bool write_fails() { return __cupel_output_can_fail() && __cupel_rarely("the write fails"); }

inline bool is_space(int c) { return (c == ' ') | (unsigned(c - '\t') <= '\r' - '\t'); }

// Runs an operation on a stream's buffer, and sets the state that it returns, or badbit if it throws.
template <class Operation> void guarded(std::ios &stream, Operation operation) {
  std::ios::iostate state = std::ios::goodbit;
  try {
    state = std::ios::iostate(operation());
  } catch (...) {
    stream._M_setstate(std::ios::badbit);
  }
  stream.setstate(state);
}

} // namespace __cupel

#endif
