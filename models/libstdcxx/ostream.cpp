// Output. Numbers are formatted by the model of printf, and only when the program can read the text.
#include <cupel_streams.h>

MODEL_LIST(std::ostream, std::basic_ostream, std::__ostream_insert, std::operator<<, std::endl, std::ends, std::flush)

namespace std {
extern ostream cout, cerr, clog;
}

using namespace std;

namespace {

// Only the standard streams may be written by several threads at once.
void admit_threads(ostream &out) {
  if (&out == &cout || &out == &cerr || &out == &clog)
    __cupel_synchronised(&out);
}

// Text that leaves the program only may fail to, which needs no branch.
bool discards(ostream &out) {
  admit_threads(out);
  if (!__cupel::is_external(out.rdbuf()))
    return false;
  out.setstate(ios::iostate(ios::failbit * out.bad() | ios::badbit * __cupel::write_fails()));
  return true;
}

// The operation says whether it succeeded.
template <class Operation> ostream &guarded(ostream &out, Operation operation) {
  admit_threads(out);
  if (ostream::sentry ready{out})
    __cupel::guarded(out, [&] { return ios::badbit * !operation(*out.rdbuf()); });
  return out;
}

// With `internal`, the padding comes after the prefix.
bool pad(ostream &out, const char *text, streamsize size, streamsize prefix) {
  streambuf &buffer = *out.rdbuf();
  streamsize width = out.width(0);
  if (width <= size)
    return buffer.sputn(text, size) == size;
  ios::fmtflags side = out.flags() & ios::adjustfield;
  streamsize before = side == ios::left ? size : side == ios::internal ? prefix : 0;
  bool written = buffer.sputn(text, before) == before;
  for (; written && width > size; width--)
    written = buffer.sputc(out.fill()) != char_traits<char>::eof();
  return written && buffer.sputn(text + before, size - before) == size - before;
}

template <class... Arguments> bool print(ostream &out, size_t room, const char *format, Arguments... arguments) {
  char *text = (char *)__builtin_alloca(room);
  streamsize size = __builtin_snprintf(text, room, format, arguments...);
  if (out.width() == 0)
    return pad(out, text, size, 0);
  return pad(out, text, size, (*text == '-') | (*text == '+') ? 1 : size > 1 && (text[1] | 32) == 'x' ? 2 : 0);
}

// Starts a conversion of printf, and returns where it goes on.
char *start(char *format, bool plus, bool alternate) {
  *format++ = '%';
  if (plus)
    *format++ = '+';
  if (alternate)
    *format++ = '#';
  return format;
}

template <class Integer> bool put_number(ostream &out, Integer n) requires is_integral_v<Integer> {
  ios::fmtflags flags = out.flags(), base = flags & ios::basefield;
  char format[8] = {}, *end = start(format, flags & ios::showpos, flags & ios::showbase);
  if (sizeof n == sizeof(long long))
    *end++ = 'l', *end++ = 'l';
  *end = base == ios::oct ? 'o' : base == ios::hex ? flags & ios::uppercase ? 'X' : 'x' : is_signed_v<Integer> ? 'd' : 'u';
  return print(out, 32, format, n);
}

template <class Float> bool put_number(ostream &out, Float x) requires is_floating_point_v<Float> {
  ios::fmtflags flags = out.flags(), style = flags & ios::floatfield;
  char format[8] = {}, *end = start(format, flags & ios::showpos, flags & ios::showpoint);
  *end++ = '.', *end++ = '*';
  if (is_same_v<Float, long double>)
    *end++ = 'L';
  *end = style == ios::fixed ? 'f' : style == ios::scientific ? 'e' : style == ios::floatfield ? 'a' : 'g';
  if (flags & ios::uppercase && style != ios::fixed)
    *end += 'A' - 'a';
  int precision = out.precision() < 0 ? 6 : out.precision();
  return print(out, (style == ios::fixed ? 5400 : 64) + precision, format, style == ios::floatfield ? -1 : precision, x);
}

bool put_number(ostream &out, bool truth) {
  return out.flags() & ios::boolalpha ? pad(out, truth ? "true" : "false", 5 - truth, 0) : put_number(out, long(truth));
}

bool put_number(ostream &out, const void *pointer) { return print(out, 32, "%#zx", size_t(pointer)); }

template <class Operation> ostream &formatted(ostream &out, Operation operation) {
  return discards(out) ? (out.width(0), out) : guarded(out, operation);
}

} // namespace

namespace std {

extern ostream cout, cerr, clog;

#define DEFINE(T)                                                                                                                          \
  template <> template <> ostream &ostream::_M_insert(T value) {                                                                           \
    return formatted(*this, [&](streambuf &) { return put_number(*this, value); });                                                        \
  }
EACH_PRINTED(DEFINE)

template <> ostream &__ostream_insert(ostream &out, const char *text, streamsize size) {
  __cupel_readable(text, size);
  return formatted(out, [&](streambuf &) { return pad(out, text, size, 0); });
}

template <> ostream &ostream::put(char c) {
  return discards(*this) ? *this : guarded(*this, [=](streambuf &buffer) { return buffer.sputc(c) != traits_type::eof(); });
}

template <> ostream &ostream::write(const char *text, streamsize size) {
  __cupel_readable(text, size);
  return discards(*this) ? *this : guarded(*this, [=](streambuf &buffer) { return buffer.sputn(text, size) == size; });
}

template <> ostream &ostream::flush() {
  return !rdbuf() || discards(*this) ? *this : guarded(*this, [](streambuf &buffer) { return buffer.pubsync() != -1; });
}

template class basic_ostream<char>;
template ostream &endl(ostream &);
template ostream &ends(ostream &);
template ostream &flush(ostream &);
template ostream &operator<<(ostream &, char);
template ostream &operator<<(ostream &, const char *);
template ostream &operator<<(ostream &, const string &);

} // namespace std
