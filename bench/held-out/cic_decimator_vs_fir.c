// A second-order integrator-comb decimator, whose registers wrap around by design, gives the
// same samples as the triangular FIR filter that it stands for.
// expect: verified
// large: -DSIZE=40
#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 4
#endif

unsigned char nondet_uchar(void);

#define STAGES 2
#define RATE 2
#define TAPS (STAGES * (RATE - 1) + 1)

struct cic { uint16_t integrators[STAGES], combs[STAGES]; int phase; };

static bool push(struct cic *f, int8_t sample, int16_t *output) {
  uint16_t x = (uint16_t)sample;
  for (int s = 0; s < STAGES; s++) x = f->integrators[s] += x;
  if (++f->phase < RATE) return false;
  f->phase = 0;
  for (int s = 0; s < STAGES; s++) {
    uint16_t delayed = f->combs[s];
    f->combs[s] = x;
    x -= delayed;
  }
  *output = (int16_t)x;
  return true;
}

static int32_t convolve(const int8_t *samples, int newest) {
  int32_t sum = 0;
  for (int k = 0; k < TAPS && k <= newest; k++) {
    int weight = k < RATE ? k + 1 : TAPS - k;
    sum += weight * samples[newest - k];
  }
  return sum;
}

int main(void) {
  struct cic f = {{0}, {0}, 0};
  int8_t samples[SIZE];
  for (int i = 0; i < SIZE; i++) {
    int16_t output;
    samples[i] = (int8_t)nondet_uchar();
    if (push(&f, samples[i], &output)) assert(output == convolve(samples, i));
  }
  return 0;
}
