// A fixed-point PID controller stops integrating while its output saturates. The derivative
// term can hide the saturation, so the integrator winds up past the actuator's range.
// expect: failed
// large: -DSIZE=80
#include <assert.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 8
#endif

short nondet_short(void);

#define OUTPUT_MAX 1000
#define KP 40 // gains are in 256ths
#define KI 48
#define KD 700

struct pid { int32_t integral, slope; int16_t previous; };

static int32_t clamp(int32_t x, int32_t limit) { return x > limit ? limit : x < -limit ? -limit : x; }

static int32_t step(struct pid *c, int16_t setpoint, int16_t measured) {
  int32_t error = setpoint - measured;
  c->slope += ((measured - c->previous) * 16 - c->slope) / 4;
  c->previous = measured;
  int32_t integral = c->integral + KI * error;
  int32_t wanted = (KP * error + integral - KD * c->slope / 16) / 256;
  int32_t output = clamp(wanted, OUTPUT_MAX);
  if (output == wanted || (wanted > 0) != (error > 0)) c->integral = integral;
  return output;
}

int main(void) {
  struct pid c = {0, 0, 0};
  int16_t setpoint = nondet_short(), measured = 0;
  __CPROVER_assume(setpoint >= -1000 && setpoint <= 1000);
  for (int tick = 0; tick < SIZE; tick++) {
    int16_t change = nondet_short();
    __CPROVER_assume(change >= -80 && change <= 80);
    measured = (int16_t)clamp(measured + change, 2047);
    int32_t output = step(&c, setpoint, measured);
    assert(output >= -OUTPUT_MAX && output <= OUTPUT_MAX);
    assert(c.integral / 256 >= -OUTPUT_MAX && c.integral / 256 <= OUTPUT_MAX);
  }
  return 0;
}
