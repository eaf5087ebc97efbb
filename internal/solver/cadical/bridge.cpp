#include "bridge.h"

#include <atomic>
#include <cadical.hpp>
#ifdef __GLIBC__
#include <malloc.h>
#endif

// Before version 2.2 the learner is the only way to count conflicts.
struct bridge final : CaDiCaL::Terminator, CaDiCaL::Learner {
  std::atomic<bool> interrupted{false};
  int64_t conflicts = 0;
  CaDiCaL::Solver solver;

  bool terminate() override { return interrupted.load(std::memory_order_relaxed); }
  bool learning(int) override {
    conflicts++;
    return false;
  }
  void learn(int) override {}
};

bridge *bridge_new(void) {
  bridge *b = new bridge;
  b->solver.set("quiet", 1);
  // Profiling asks the kernel for the time several times in each call.
  b->solver.set("profile", 0);
  // Factoring, in version 3, takes variable numbers that the caller has not declared.
  b->solver.set("factor", 0);
  b->solver.connect_terminator(b);
  b->solver.connect_learner(b);
  return b;
}

void bridge_free(bridge *b) { delete b; }

void bridge_release_memory(void) {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void bridge_set(bridge *b, const char *option, int value) { b->solver.set(option, value); }

void bridge_add(bridge *b, const int32_t *literals, size_t count) {
  for (size_t i = 0; i < count; i++) b->solver.add(literals[i]);
}

bridge_outcome bridge_solve(bridge *b, const int32_t *assumptions, size_t count, int conflicts) {
  for (size_t i = 0; i < count; i++) b->solver.assume(assumptions[i]);
  b->solver.limit("conflicts", conflicts);
  b->conflicts = 0;
  int status = b->solver.solve();
  return {status, b->conflicts};
}

void bridge_values(bridge *b, const int32_t *literals, size_t count, uint8_t *values) {
  for (size_t i = 0; i < count; i++) values[i] = b->solver.val(literals[i]) > 0;
}

void bridge_failed(bridge *b, const int32_t *assumptions, size_t count, uint8_t *failed) {
  for (size_t i = 0; i < count; i++) failed[i] = b->solver.failed(assumptions[i]);
}

void bridge_interrupt(bridge *b, int on) { b->interrupted = on; }
