// String streams are the library's own templates.
#include <cupel_streams.h>

#include <sstream>

MODEL_LIST(std::basic_stringbuf, std::basic_istringstream, std::basic_ostringstream, std::basic_stringstream)

template class std::basic_stringbuf<char>;
template class std::basic_istringstream<char>;
template class std::basic_ostringstream<char>;
template class std::basic_stringstream<char>;
