// File streams. Opening may fail, input is arbitrary, and output goes nowhere.
#include <cupel_streams.h>

#include <fstream>

MODEL_LIST(std::basic_filebuf, std::basic_ifstream, std::basic_ofstream, std::basic_fstream, std::__basic_file)

namespace std {

// The file's pointer is to the window that holds the characters being read.
__basic_file<char>::__basic_file(__c_lock *) noexcept : _M_cfile(nullptr), _M_cfile_created(false) {}
__basic_file<char>::~__basic_file() {}
bool __basic_file<char>::is_open() const noexcept { return _M_cfile; }

template <> bool has_facet<codecvt<char, char, mbstate_t>>(const locale &) noexcept { return false; }
#if _GLIBCXX_RELEASE >= 13
template <> const codecvt<char, char, mbstate_t> *__try_use_facet(const locale &) noexcept { return nullptr; }
#endif

template <> filebuf *filebuf::open(const char *path, ios::openmode mode) {
  char_traits<char>::length(path);
  if (is_open() || __cupel_rarely("the file cannot be opened"))
    return nullptr;
  __cupel::file_type = &typeid(filebuf);
  _M_file._M_cfile = (__c_file *)__cupel_allocate(2, 1, FAMILY_LIBRARY), _M_mode = mode;
  return this;
}

template <> filebuf *filebuf::close() {
  if (!is_open())
    return nullptr;
  _M_file._M_cfile = nullptr, _M_mode = ios::openmode(0);
  setg(nullptr, nullptr, nullptr);
  return __cupel_rarely("closing the file fails") ? nullptr : this;
}

template <> int filebuf::underflow() { return _M_mode & ios::in ? __cupel::receive(*this, (char *)_M_file._M_cfile) : traits_type::eof(); }
template <> int filebuf::overflow(int c) {
  return traits_type::not_eof(c) | -(!(_M_mode & (ios::out | ios::app)) | __cupel::write_fails());
}
template <> int filebuf::sync() { return -(is_open() & __cupel::write_fails()); }
template <> streamsize filebuf::showmanyc() { return _M_mode & ios::in ? __cupel_hidden() & INT32_MAX : -1; }
template <> streamsize filebuf::xsputn(const char *text, streamsize size) { return streambuf::xsputn(text, size); }
template <> streambuf *filebuf::setbuf(char *, streamsize) { return this; }
template <> void filebuf::imbue(const locale &) {}

template <> int filebuf::pbackfail(int c) {
  if (gptr() == eback())
    __cupel_unmodelled("putting back more characters than one");
  gbump(-1);
  return (unsigned char)(*gptr() = c);
}

template <> streamsize filebuf::xsgetn(char *to, streamsize size) {
  if (size <= 0 || sgetc() == traits_type::eof())
    return 0;
  streamsize got = __cupel_rarely("the input ends") ? __cupel_any_long("the count of bytes read") : size;
  __cupel_assume((got >= 1) & (got <= size));
  *to = sbumpc();
  __cupel_havoc(to + 1, got - 1, "the bytes read");
  setg(nullptr, nullptr, nullptr);
  return got;
}

template <> streampos filebuf::seekoff(streamoff offset, ios::seekdir from, ios::openmode) {
  if (!is_open() || __cupel_rarely("the seek fails"))
    return -1;
  if (from != ios::cur || offset != 0)
    setg(nullptr, nullptr, nullptr);
  return from == ios::beg ? offset : __cupel_any_long("the position in the file") & __LONG_MAX__;
}

template <> streampos filebuf::seekpos(streampos position, ios::openmode mode) { return filebuf::seekoff(position, ios::beg, mode); }

template class basic_filebuf<char>;
template class basic_ifstream<char>;
template class basic_ofstream<char>;
template class basic_fstream<char>;

} // namespace std
