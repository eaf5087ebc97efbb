// Input. Text that the program supplied is parsed exactly. From outside comes any value, or none.
#include <cupel_streams.h>

#include <cerrno>
#include <cstdlib>
#include <limits>

MODEL_LIST(std::istream, std::basic_istream, std::iostream, std::basic_iostream, std::operator>>, std::getline, std::ws,
           std::__istream_extract)

using namespace std;
using __cupel::is_space;

namespace {

constexpr int END = char_traits<char>::eof();
constexpr streamsize ENDLESS = numeric_limits<streamsize>::max(), LONGEST = 1 << 24;

int end_if(bool ended) { return ios::eofbit * ended; }
int fail_if(bool failed) { return ios::failbit * failed; }

bool is_external(istream &in) { return __cupel::is_external(in.rdbuf()); }

// The operation returns the state to add.
template <class Operation> istream &guarded(istream &in, bool keeps_spaces, Operation operation) {
  if (istream::sentry ready{in, keeps_spaces})
    __cupel::guarded(in, [&] { return operation(*in.rdbuf()); });
  return in;
}

// A run of spaces from outside is as good as none.
bool skip_spaces(istream &in) {
  streambuf &buffer = *in.rdbuf();
  bool was_seen = buffer.gptr() != buffer.egptr();
  int c = buffer.sgetc();
  if (!is_external(in)) {
    while (is_space(c))
      c = buffer.snextc();
  } else if (!was_seen || (is_space(c) && (c = buffer.snextc(), true))) {
    __cupel_assume(!is_space(c));
  }
  return c != END;
}

void forget_window(streambuf &buffer) { buffer.setg(nullptr, nullptr, nullptr); }

// The characters of a number.
struct Token {
  streambuf &buffer;
  int next = buffer.sgetc();
  size_t size = 0;
  char text[512];

  bool take_if(bool wanted) {
    if (!wanted)
      return false;
    if (size + 1 == sizeof text)
      __cupel_unmodelled("a number with so many digits");
    text[size++] = next, next = buffer.snextc();
    return true;
  }

  bool take_sign() { return take_if((next == '-') | (next == '+')); }

  bool take_digits(unsigned base) {
    size_t first = size;
    while (take_if((unsigned(next - '0') < min(base, 10u)) | ((base == 16) & (unsigned((next | 32) - 'a') < 6)))) {
    }
    return size > first;
  }

  const char *ended() { return text[size] = 0, text; }
};

// The C library reports a number's range in errno, which a stream must leave alone.
template <class Convert> bool overflows(Convert convert) {
  int kept = __exchange(errno, 0);
  convert();
  return __exchange(errno, kept) == ERANGE;
}

template <class Integer> int parse(istream &in, Integer &n, ios::fmtflags radix) {
  using limits = numeric_limits<Integer>;
  Token token{*in.rdbuf()};
  bool negative = token.next == '-';
  size_t first = token.take_sign();
  unsigned base = radix == ios::oct ? 8 : radix == ios::hex ? 16 : 10;
  bool any = (radix == ios::hex || !radix) && token.take_if(token.next == '0');
  if (any && token.take_if((token.next | 32) == 'x'))
    base = 16, any = false;
  else if (any && !radix)
    base = 8;
  if (!(any | token.take_digits(base)))
    return n = 0, ios::failbit | end_if(token.next == END);
  unsigned long long size;
  bool lost = overflows([&] { size = strtoull(token.ended() + first, nullptr, base); });
  lost |= size > limits::max() + (unsigned long long)(limits::is_signed & negative);
  n = lost ? limits::is_signed & negative ? limits::min() : limits::max() : negative ? -size : size;
  return fail_if(lost) | end_if(token.next == END);
}

template <class Integer>
int parse(istream &in, Integer &n)
  requires is_integral_v<Integer>
{
  return parse(in, n, in.flags() & ios::basefield);
}

template <class Float> int parse(istream &in, Float &x) requires is_floating_point_v<Float> {
  Token token{*in.rdbuf()};
  token.take_sign();
  bool whole = token.take_digits(10);
  whole |= token.take_if(token.next == '.') && token.take_digits(10);
  if (whole && token.take_if((token.next | 32) == 'e'))
    token.take_sign(), whole = token.take_digits(10);
  const char *text = whole ? token.ended() : "0";
  overflows([&] {
    x = sizeof x == sizeof(float) ? strtof(text, nullptr) : sizeof x == sizeof(double) ? strtod(text, nullptr) : strtold(text, nullptr);
  });
  bool lost = __builtin_isinf(x);
  x = lost ? x < 0 ? -numeric_limits<Float>::max() : numeric_limits<Float>::max() : x;
  return fail_if(!whole | lost) | end_if(token.next == END);
}

int parse(istream &in, bool &truth) {
  if (!(in.flags() & ios::boolalpha)) {
    long n;
    int state = parse(in, n);
    truth = n != 0;
    return state | fail_if((unsigned long)n > 1);
  }
  Token token{*in.rdbuf()};
  const char *word = token.next == 't' ? "true" : "false", *rest = word;
  while (*rest && token.take_if(token.next == *rest))
    rest++;
  truth = *word == 't' && !*rest;
  return *rest ? ios::failbit | end_if(token.next == END) : 0;
}

int parse(istream &in, void *&pointer) {
  size_t address;
  int state = parse(in, address, ios::hex);
  return pointer = (void *)address, state;
}

// A number that cannot be read becomes 0, or a limit of its type.
template <class T> int invent(streambuf &buffer, T &value) {
  bool bad = __cupel_rarely("the input is not a valid number");
  if constexpr (is_pointer_v<T>) {
    value = T(__cupel_hidden());
  } else {
    value = cupel_any(T);
    __cupel_assume((value >= numeric_limits<T>::lowest()) & (value <= numeric_limits<T>::max()));
    __cupel_assume(!bad | (value == 0) | (value == numeric_limits<T>::lowest()) | (value == numeric_limits<T>::max()));
  }
  forget_window(buffer);
  return fail_if(bad) | end_if(__cupel_rarely("the input ends"));
}

template <class T> istream &extract(istream &in, T &value) {
  return guarded(in, false, [&](streambuf &buffer) { return is_external(in) ? invent(buffer, value) : parse(in, value); });
}

// Passes on characters until one stops it, and returns that one, which is left in the buffer.
template <class Stops, class Take> int scan(streambuf &buffer, streamsize limit, streamsize &count, Stops stops, Take take) {
  int c = buffer.sgetc();
  for (count = 0; count < limit && (c != END) & !stops(c); c = buffer.snextc())
    take(c), count++;
  return c;
}

streamsize any_length(streamsize least, streamsize most) {
  streamsize length = __cupel_any_uint("the length of the text read");
  __cupel_assume((length >= least) & (length <= min(most, LONGEST)));
  return length;
}

// Text of no fixed length is made in one step, so only its start is known to have no stop in it.
template <class Stops> void invent(streambuf &buffer, string &text, streamsize length, Stops stops) {
  constexpr streamsize CONSTRAINED = 16;
  char start[CONSTRAINED];
  __cupel_havoc(start, sizeof start, "the start of the text read");
  for (char c : start)
    __cupel_assume(!stops((unsigned char)c));
  text.assign(length, 0);
  if (length > CONSTRAINED)
    __cupel_approximates("a long text, which may have a delimiter inside it"), __cupel_havoc(text.data(), length, "the text read");
  __builtin_memcpy(text.data(), start, min(length, CONSTRAINED));
  forget_window(buffer);
}

// Makes a whole line at once, counting its delimiter if that is reached, and returns the state to add.
int invent_line(streambuf &buffer, char *line, streamsize size, char delimiter, streamsize &count) {
  char *text = (char *)__builtin_alloca(size);
  bool delimited = false;
  __cupel_havoc(text, size, "the line");
  for (streamsize i = 0; i < size; i++)
    delimited |= text[i] == delimiter;
  __cupel_assume(!delimited);
  streamsize length = any_length(0, size - 1);
  __builtin_memcpy(line, text, length);
  line[length] = 0;
  bool ended = __cupel_rarely("the input ends"), cut = !ended & (length == size - 1) & __cupel_rarely("the line is too long");
  count = length + !(ended | cut);
  forget_window(buffer);
  return end_if(ended) | fail_if(cut | (count == 0));
}

} // namespace

namespace std {

template <> istream::sentry::sentry(istream &in, bool keeps_spaces) : _M_ok(false) {
  if (in.good())
    __cupel::guarded(in, [&] {
      if (in.tie())
        in.tie()->flush();
      return end_if(!keeps_spaces && in.flags() & skipws && !skip_spaces(in));
    });
  if (!(_M_ok = in.good()))
    in.setstate(failbit);
}

#define DEFINE(T) template <> template <> istream &istream::_M_extract(T &value) { return extract(*this, value); }
EACH_PARSED(DEFINE)

template <> istream &istream::operator>>(short &value) { return extract(*this, value); }
template <> istream &istream::operator>>(int &value) { return extract(*this, value); }

template <> istream &ws(istream &in) { return guarded(in, true, [&](streambuf &) { return end_if(!skip_spaces(in)); }); }

template <> istream &istream::getline(char *line, streamsize size, char delimiter) {
  _M_gcount = 0;
  if (size > 0)
    *line = 0;
  return guarded(*this, true, [&](streambuf &buffer) {
    if (is_external(*this) && __cupel_is_constant(size) && size > 0 && size <= 4096)
      return invent_line(buffer, line, size, delimiter, _M_gcount);
    auto ends_line = [=](int c) { return c == (unsigned char)delimiter; };
    int stop = scan(buffer, size - 1, _M_gcount, ends_line, [&](char c) { line[_M_gcount] = c, line[_M_gcount + 1] = 0; });
    if (ends_line(stop))
      buffer.sbumpc(), _M_gcount++;
    return end_if(stop == END) | fail_if((_M_gcount == 0) | ((stop != END) & !ends_line(stop)));
  });
}

template <> istream &istream::ignore(streamsize limit, int delimiter) {
  _M_gcount = 0;
  return guarded(*this, true, [&](streambuf &buffer) {
    if (limit <= 0)
      return 0;
    if (is_external(*this))
      return forget_window(buffer), _M_gcount = any_length(0, limit), end_if(__cupel_rarely("the input ends"));
    int stop = scan(buffer, limit, _M_gcount, [=](int c) { return c == delimiter; }, [](char) {});
    if (stop == delimiter && stop != END && _M_gcount < limit)
      buffer.sbumpc(), _M_gcount++;
    return end_if(stop == END && _M_gcount < limit);
  });
}

template <> istream &istream::ignore(streamsize limit) { return ignore(limit, END); }

void __istream_extract(istream &in, char *word, streamsize size) {
  guarded(in, false, [&](streambuf &buffer) {
    streamsize width = in.width(0), limit = (width > 0 && width < size ? width : size) - 1, count;
    int stop = scan(buffer, limit, count, is_space, [&](char c) { word[count] = c; });
    word[count] = 0;
    return end_if((stop == END) & (count < limit)) | fail_if(count == 0);
  });
}

template <> istream &operator>>(istream &in, string &word) {
  return guarded(in, false, [&](streambuf &buffer) {
    streamsize width = in.width(0), limit = width > 0 ? width : ENDLESS, count;
    if (is_external(in)) {
      invent(buffer, word, any_length(!!(in.flags() & ios::skipws), limit), is_space);
      return end_if(__cupel_rarely("the input ends")) | fail_if(word.empty());
    }
    word.clear();
    int stop = scan(buffer, limit, count, is_space, [&](char c) { word += c; });
    return end_if((stop == END) & (count < limit)) | fail_if(count == 0);
  });
}

template <> istream &getline(istream &in, string &line, char delimiter) {
  return guarded(in, true, [&](streambuf &buffer) {
    auto ends_line = [=](int c) { return c == (unsigned char)delimiter; };
    streamsize count;
    bool ended;
    if (is_external(in)) {
      invent(buffer, line, any_length(0, ENDLESS), ends_line);
      ended = __cupel_rarely("the input ends");
    } else {
      line.clear();
      scan(buffer, ENDLESS, count, ends_line, [&](char c) { line += c; });
      ended = buffer.sbumpc() == END;
    }
    return end_if(ended) | fail_if(ended & line.empty());
  });
}

template class basic_istream<char>;
template class basic_iostream<char>;
template istream &operator>>(istream &, char &);
template istream &getline(istream &, string &);

} // namespace std
