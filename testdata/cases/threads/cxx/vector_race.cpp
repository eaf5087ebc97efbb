// Two threads append to one vector without a lock.
// expect: failed data-race
#include <thread>
#include <vector>

int main() {
  std::vector<int> log;
  std::thread other([&] { log.push_back(1); });
  log.push_back(2);
  other.join();
}
