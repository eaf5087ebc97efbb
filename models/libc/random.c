/* Random numbers are inputs, whatever the seed. */
#include <cupel_libc.h>

static int any_31_bits(const char *name) { return __cupel_any_uint(name) & INT32_MAX; }

MODEL int rand(void) { return any_31_bits("rand()"); }
MODEL long random(void) { return any_31_bits("random()"); }
MODEL long lrand48(void) { return any_31_bits("lrand48()"); }
MODEL void srand(unsigned seed) {}
MODEL void srand48(long seed) {}
MODEL_ALIAS(srand, srandom)

MODEL int rand_r(unsigned *state) {
  *state ^= __cupel_hidden();
  return any_31_bits("rand_r()");
}

MODEL double drand48(void) {
  double x = __cupel_any_double("drand48()");
  __cupel_assume((x >= 0) & (x < 1));
  return x;
}

MODEL uint32_t arc4random(void) { return __cupel_any_uint("arc4random()"); }
MODEL uint32_t arc4random_uniform(uint32_t bound) { return any_size(0, bound - (bound != 0), "arc4random_uniform()"); }
MODEL void arc4random_buf(void *buffer, size_t size) { __cupel_havoc(buffer, size, "the random bytes"); }

MODEL ssize_t getrandom(void *buffer, size_t capacity, unsigned flags) {
  if (__cupel_call_fails("getrandom fails"))
    return -1;
  size_t size = any_size(smaller(capacity, 256), capacity, "getrandom()");
  __cupel_receive(buffer, capacity, size, "the random bytes");
  return size;
}
