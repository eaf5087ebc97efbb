// Fewer bytes may arrive than were asked for.
// expect: failed uninitialised
#include <sys/socket.h>

int main(void) {
  unsigned char header[4];
  return recv(3, header, sizeof header, 0) > 0 && header[3] == 1;
}
