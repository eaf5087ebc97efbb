// Whichever thread lets go of a shared_ptr last destroys the object, once.
// expect: verified
#include <cassert>
#include <memory>
#include <thread>

static int destroyed;
struct Resource {
  int value = 7;
  ~Resource() { destroyed++; }
};

int main() {
  auto resource = std::make_shared<Resource>();
  std::thread other([resource] { assert(resource->value == 7); });
  resource.reset();
  other.join();
  assert(destroyed == 1);
}
