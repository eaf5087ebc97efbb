// The count is larger than the buffer.
// expect: failed bounds
#include <unistd.h>

int main(void) {
  char header[4];
  return read(0, header, 8) < 0;
}
