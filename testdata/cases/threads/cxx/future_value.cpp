// A future carries a result from another thread.
// expect: verified
#include <cassert>
#include <future>

extern "C" unsigned nondet_uint();

int main() {
  unsigned n = nondet_uint();
  std::future<unsigned> twice = std::async(std::launch::async, [n] { return 2 * n; });
  assert(twice.get() == n + n);
}
