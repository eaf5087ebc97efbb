// Sorting and merging bookings gives disjoint busy spans that cover the same minutes, and a
// binary search of them answers as a scan of the bookings does.
// expect: verified
// large: -DSIZE=40
#include <algorithm>
#include <cassert>
#include <iterator>
#include <vector>

#ifndef SIZE
#define SIZE 4
#endif

extern "C" unsigned char nondet_uchar();
extern "C" unsigned short nondet_ushort();

struct Span {
  int begin, end;
  bool contains(int minute) const { return begin <= minute && minute < end; }
};

static std::vector<Span> merged(std::vector<Span> spans) {
  std::sort(spans.begin(), spans.end(), [](const Span &a, const Span &b) { return a.begin < b.begin; });
  std::vector<Span> busy;
  for (const Span &span : spans) {
    if (!busy.empty() && span.begin <= busy.back().end) busy.back().end = std::max(busy.back().end, span.end);
    else busy.push_back(span);
  }
  return busy;
}

static bool is_busy(const std::vector<Span> &busy, int minute) {
  auto after = std::upper_bound(busy.begin(), busy.end(), minute, [](int m, const Span &s) { return m < s.begin; });
  return after != busy.begin() && std::prev(after)->contains(minute);
}

int main() {
  std::vector<Span> bookings;
  for (int i = 0; i < SIZE; i++) {
    int begin = nondet_ushort();
    bookings.push_back({begin, begin + 1 + nondet_uchar()});
  }
  std::vector<Span> busy = merged(bookings);
  auto touch = [](const Span &a, const Span &b) { return a.end >= b.begin; };
  assert(std::adjacent_find(busy.begin(), busy.end(), touch) == busy.end());
  int minute = nondet_ushort();
  bool booked = std::any_of(bookings.begin(), bookings.end(), [&](const Span &s) { return s.contains(minute); });
  assert(is_busy(busy, minute) == booked);
}
