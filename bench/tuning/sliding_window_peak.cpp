// A monotonic deque gives the largest of the last few samples, as a scan of them does.
// expect: verified
// large: -DSIZE=60
#include <algorithm>
#include <cassert>
#include <deque>
#include <utility>
#include <vector>

#ifndef SIZE
#define SIZE 6
#endif

extern "C" unsigned char nondet_uchar();
extern "C" short nondet_short();
extern "C" void __CPROVER_assume(bool);

class PeakDetector {
  std::deque<std::pair<int, short>> candidates; // by time, with falling values
  int window, now = 0;

public:
  explicit PeakDetector(int window) : window(window) {}

  short push(short sample) {
    while (!candidates.empty() && candidates.back().second <= sample) candidates.pop_back();
    candidates.emplace_back(now, sample);
    if (candidates.front().first <= now - window) candidates.pop_front();
    now++;
    return candidates.front().second;
  }

  int held() const { return static_cast<int>(candidates.size()); }
};

int main() {
  int window = nondet_uchar();
  __CPROVER_assume(window >= 2 && window <= 4);
  PeakDetector detector(window);
  std::vector<short> samples;
  for (int i = 0; i < SIZE; i++) {
    samples.push_back(nondet_short());
    short peak = detector.push(samples.back());
    assert(peak == *std::max_element(samples.end() - std::min(window, i + 1), samples.end()));
    assert(detector.held() <= window);
  }
}
