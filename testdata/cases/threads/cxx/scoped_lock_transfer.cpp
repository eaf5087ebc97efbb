// scoped_lock takes two mutexes in either order without a deadlock.
// expect: verified
#include <cassert>
#include <mutex>
#include <thread>

struct Account { std::mutex lock; int balance = 5; };

static void pay(Account &from, Account &to) {
  std::scoped_lock both(from.lock, to.lock);
  from.balance--;
  to.balance++;
}

int main() {
  Account a, b;
  std::thread other(pay, std::ref(a), std::ref(b));
  pay(b, a);
  other.join();
  assert(a.balance == 5 && b.balance == 5);
}
