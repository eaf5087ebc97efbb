// The text of what() is read after the handler has ended.
// expect: failed dangling
#include <stdexcept>

int main() {
  const char *text;
  try {
    throw std::runtime_error("lost");
  } catch (const std::exception &error) {
    text = error.what();
  }
  return *text == 'l';
}
