// A source that Cupel compiles has its own instance. This one serves bitcode and preprocessed files.
#include <cupel_model.h>
#include <string>

MODEL_LIST(std::basic_string, std::allocator)

template class std::allocator<char>;
template class std::basic_string<char>;
