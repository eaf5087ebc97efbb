// A throttle's signal path in single precision: whatever the sensor reports, NaN and infinity
// included, the command stays in range and converts to a valid duty cycle.
// expect: verified
// large: -DSIZE=60
#include <assert.h>

#ifndef SIZE
#define SIZE 6
#endif

float nondet_float(void);

#define PERIOD 4000
#define DEAD_ZONE 0.0625f
#define MAX_STEP 0.125f

struct throttle { float history[2], smoothed, command; };

static float limit(float x, float low, float high) { return x > low ? (x < high ? x : high) : low; }

static float median(float a, float b, float c) { return a < b ? limit(c, a, b) : limit(c, b, a); }

static float despike(struct throttle *t, float reading) {
  float sample = limit(reading, 0.0f, 1.0f);
  float middle = median(t->history[0], t->history[1], sample);
  t->history[0] = t->history[1];
  t->history[1] = sample;
  return middle < DEAD_ZONE ? 0.0f : middle;
}

static void update(struct throttle *t, float reading) {
  t->smoothed = 0.75f * t->smoothed + 0.25f * despike(t, reading);
  t->command = limit(t->smoothed, t->command - MAX_STEP, t->command + MAX_STEP);
}

static int duty_cycle(const struct throttle *t) { return (int)(t->command * PERIOD + 0.5f); }

int main(void) {
  struct throttle t;
  float start = nondet_float();
  __CPROVER_assume(start >= 0.0f && start <= 1.0f);
  t.history[0] = t.history[1] = t.smoothed = t.command = start;
  for (int tick = 0; tick < SIZE; tick++) {
    update(&t, nondet_float());
    assert(t.command >= 0.0f && t.command <= 1.0f);
  }
  int duty = duty_cycle(&t);
  assert(duty >= 0 && duty <= PERIOD);
  return 0;
}
