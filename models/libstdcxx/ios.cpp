// What all streams stand on: the classic locale, which is the only one, ios_base, and the console's buffer.
#include <cupel_streams.h>

MODEL_LIST(std::locale, std::ctype, std::ctype_base, std::use_facet, std::has_facet, std::ios_base, std::basic_ios,
           std::basic_streambuf, std::__copy_streambufs, std::__copy_streambufs_eof, __cupel::console, __cupel::is_external,
           __cupel::file_type, __cupel::receive)

extern "C" std::ctype<char> __cupel_ctype;

namespace __cupel {

// The window holds the last character, to be put back, and the next.
int receive(std::streambuf &buffer, char *window) {
  if (buffer.gptr() != buffer.egptr())
    return (unsigned char)*buffer.gptr();
  if (__cupel_rarely("the input ends"))
    return std::char_traits<char>::eof();
  bool has_last = buffer.gptr() != buffer.eback();
  window[0] = has_last ? buffer.gptr()[-1] : 0, window[1] = __cupel_any_char("the character read");
  buffer.setg(window + !has_last, window + 1, window + 2);
  return (unsigned char)window[1];
}

struct console : std::streambuf {
  char window[2];

  int underflow() override;
  int overflow(int c) override { return traits_type::not_eof(c) | -write_fails(); }
  int sync() override { return -write_fails(); }

  int pbackfail(int c) override {
    if (c == traits_type::eof() || (gptr() == window && gptr() != egptr()))
      return traits_type::eof();
    char *place = gptr() == egptr() ? window + 1 : window;
    *place = c, setg(place, place, window + 2);
    return c;
  }
};

int console::underflow() { return receive(*this, window); }

const std::type_info *file_type = &typeid(console);

bool is_external(std::streambuf *buffer) { return buffer && (&typeid(*buffer) == &typeid(console)) | (&typeid(*buffer) == file_type); }

} // namespace __cupel

namespace std {

// Laid out as locale::_Impl. Newer headers look a facet up in it themselves.
static const void *const facets[] = {&__cupel_ctype};
static const struct {
  int references;
  const void *const *facets;
  size_t count;
} classic_facets = {1, facets, 1};

extern "C" {
size_t _ZNSt5ctypeIcE2idE; // ctype<char>::id, whose constructor would have to run
}

size_t locale::id::_M_id() const noexcept {
  if ((const void *)this != &_ZNSt5ctypeIcE2idE)
    __cupel_unmodelled("a facet other than ctype<char>");
  return 0;
}

locale::locale() noexcept : _M_impl((_Impl *)&classic_facets) {}
locale::locale(const locale &) noexcept : locale() {}
locale::~locale() noexcept {}
const locale &locale::operator=(const locale &) noexcept { return *this; }
bool locale::operator==(const locale &) const noexcept { return true; }
string locale::name() const { return "C"; }
locale locale::global(const locale &) { return {}; }
locale::facet::~facet() {}

const locale &locale::classic() {
  static const void *const only = &classic_facets;
  return *(const locale *)&only;
}

locale::locale(const char *name) : locale() {
  if (string_view(name) != "C" && string_view(name) != "POSIX")
    __cupel_unmodelled("a locale other than \"C\"");
}

template <> const ctype<char> &use_facet(const locale &) { return __cupel_ctype; }
template <> bool has_facet<ctype<char>>(const locale &) noexcept { return true; }

ctype<char>::~ctype() {}
char ctype<char>::do_toupper(char c) const { return c - 32 * is(lower, c); }
char ctype<char>::do_tolower(char c) const { return c + 32 * is(upper, c); }

const char *ctype<char>::do_toupper(char *text, const char *end) const {
  for (; text < end; text++)
    *text = do_toupper(*text);
  return end;
}

const char *ctype<char>::do_tolower(char *text, const char *end) const {
  for (; text < end; text++)
    *text = do_tolower(*text);
  return end;
}

#define CONSTANT(type, name) const ios_base::type ios_base::name;
#define FLAG(name) CONSTANT(fmtflags, name)
FLAG(boolalpha)
FLAG(dec) FLAG(fixed) FLAG(hex) FLAG(internal) FLAG(left) FLAG(oct) FLAG(right) FLAG(scientific) FLAG(showbase) FLAG(showpoint)
    FLAG(showpos) FLAG(skipws) FLAG(unitbuf) FLAG(uppercase) FLAG(adjustfield) FLAG(basefield) FLAG(floatfield) CONSTANT(iostate, badbit)
        CONSTANT(iostate, eofbit) CONSTANT(iostate, failbit) CONSTANT(iostate, goodbit) CONSTANT(openmode, app) CONSTANT(openmode, ate)
            CONSTANT(openmode, binary) CONSTANT(openmode, in) CONSTANT(openmode, out) CONSTANT(openmode, trunc) CONSTANT(seekdir, beg)
                CONSTANT(seekdir, cur) CONSTANT(seekdir, end)

                    ios_base::ios_base() noexcept
    : _M_precision(), _M_width(), _M_flags(), _M_exception(), _M_streambuf_state(), _M_callbacks(), _M_word_size(_S_local_word_size),
      _M_word(_M_local_word) {}

ios_base::~ios_base() {}
void ios_base::_M_init() noexcept { _M_precision = 6, _M_width = 0, _M_flags = skipws | dec; }
locale ios_base::imbue(const locale &) noexcept { return {}; }

// register_callback is not modelled, so there are never any.
void ios_base::_M_call_callbacks(event) noexcept {}
void ios_base::_M_dispose_callbacks() noexcept {}

bool ios_base::sync_with_stdio(bool next) {
  static bool synchronised = true;
  return std::__exchange(synchronised, synchronised && next);
}

int ios_base::xalloc() noexcept {
  static int next = 4; // the library keeps the first few
  return next++;
}

void ios_base::_M_swap(ios_base &other) noexcept {
  swap(_M_precision, other._M_precision), swap(_M_width, other._M_width), swap(_M_flags, other._M_flags);
  swap(_M_exception, other._M_exception), swap(_M_streambuf_state, other._M_streambuf_state), swap(_M_local_word, other._M_local_word);
}

void ios_base::_M_move(ios_base &other) noexcept {
  _M_precision = other._M_precision, _M_width = other._M_width, _M_flags = other._M_flags;
  _M_exception = other._M_exception, _M_streambuf_state = other._M_streambuf_state, swap(_M_local_word, other._M_local_word);
}

template <> void ios::_M_cache_locale(const locale &) { _M_ctype = &__cupel_ctype, _M_num_put = nullptr, _M_num_get = nullptr; }

template <> streamsize __copy_streambufs_eof(streambuf *from, streambuf *to, bool &at_end) {
  streamsize count = 0;
  int c = from->sgetc();
  for (; c != char_traits<char>::eof() && to->sputc(c) != char_traits<char>::eof(); c = from->snextc())
    count++;
  at_end = c == char_traits<char>::eof();
  return count;
}

template class basic_ios<char>;
template class basic_streambuf<char>;
template streamsize __copy_streambufs(streambuf *, streambuf *);

} // namespace std
