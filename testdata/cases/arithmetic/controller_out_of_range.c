// A bound on a duty cycle that the largest error just exceeds.
// expect: failed assertion
#include <assert.h>

short nondet_short(void);

int main(void) {
  double integral = 0, previous = 0;
  for (int tick = 0; tick < 1; tick++) {
    double error = nondet_short() / 100.0;
    integral += error * 0.01;
    integral = integral > 5 ? 5 : integral < -5 ? -5 : integral;
    int duty = (int)(1.2 * error + 0.5 * integral + 0.1 * (error - previous) / 0.01);
    previous = error;
    assert(duty < 3669 && duty > -3669);
  }
}
