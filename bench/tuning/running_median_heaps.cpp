// Two priority queues track the median of a stream, as nth_element finds it.
// expect: verified
// large: -DSIZE=50
#include <algorithm>
#include <cassert>
#include <functional>
#include <queue>
#include <vector>

#ifndef SIZE
#define SIZE 5
#endif

extern "C" int nondet_int();

class RunningMedian {
  std::priority_queue<int> low;
  std::priority_queue<int, std::vector<int>, std::greater<int>> high;

  template <class From, class To> static void move_top(From &from, To &to) {
    to.push(from.top());
    from.pop();
  }

public:
  void add(int sample) {
    if (low.empty() || sample <= low.top()) low.push(sample);
    else high.push(sample);
    if (low.size() > high.size() + 1) move_top(low, high);
    else if (high.size() > low.size()) move_top(high, low);
  }

  int lower_median() const { return low.top(); }
};

int main() {
  RunningMedian median;
  std::vector<int> samples;
  for (int i = 0; i < SIZE; i++) {
    samples.push_back(nondet_int());
    median.add(samples.back());
  }
  auto middle = samples.begin() + (SIZE - 1) / 2;
  std::nth_element(samples.begin(), middle, samples.end());
  assert(median.lower_median() == *middle);
}
