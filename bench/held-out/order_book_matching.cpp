// A limit order book neither makes nor loses shares. A level is dropped when its first order is
// filled exactly by the end of an incoming order, even if others wait behind it.
// expect: failed
// large: -DSIZE=40
#include <algorithm>
#include <cassert>
#include <list>
#include <map>
#include <numeric>

#ifndef SIZE
#define SIZE 4
#endif

extern "C" unsigned char nondet_uchar();
extern "C" unsigned short nondet_ushort();
extern "C" bool nondet_bool();

class Book {
  std::map<int, std::list<int>> asks;

public:
  void sell(int price, int shares) { asks[price].push_back(shares); }

  int buy(int limit, int wanted) {
    int left = wanted;
    while (left > 0 && !asks.empty() && asks.begin()->first <= limit) {
      std::list<int> &queue = asks.begin()->second;
      int traded = std::min(left, queue.front());
      left -= traded;
      queue.front() -= traded;
      if (queue.front() > 0) break;
      queue.pop_front();
      if (queue.empty() || left == 0) asks.erase(asks.begin());
    }
    return wanted - left;
  }

  int resting() const {
    int shares = 0;
    for (const auto &level : asks) shares = std::accumulate(level.second.begin(), level.second.end(), shares);
    return shares;
  }
};

int main() {
  Book book;
  int offered = 0, bought = 0;
  for (int i = 0; i < SIZE; i++) {
    int price = nondet_uchar();
    int shares = 1 + nondet_ushort();
    if (nondet_bool()) {
      book.sell(price, shares);
      offered += shares;
    } else {
      bought += book.buy(price, shares);
    }
  }
  assert(book.resting() + bought == offered);
}
