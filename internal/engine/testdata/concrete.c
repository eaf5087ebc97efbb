/* Sorting, sieving, hashing and recursion, with no input. */
#include <assert.h>

static unsigned cells[2000];
static unsigned char composite[200000];

static unsigned next(unsigned *seed) { return *seed = *seed * 1664525u + 1013904223u; }
static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

int main(void) {
  unsigned seed = 1, hash = 2166136261u;
  for (int i = 0; i < 2000; i++) {
    unsigned key = next(&seed) >> 8;
    int at = i;
    for (; at > 0 && cells[at - 1] > key; at--)
      cells[at] = cells[at - 1];
    cells[at] = key;
  }
  int primes = 0;
  for (int n = 2; n < 200000; n++) {
    if (composite[n])
      continue;
    primes++;
    for (int multiple = 2 * n; multiple < 200000; multiple += n)
      composite[multiple] = 1;
  }
  for (int i = 0; i < 200000; i++)
    hash = (hash ^ composite[i]) * 16777619u;
  assert(primes == 17984 && hash != 0 && cells[0] <= cells[1999] && fibonacci(25) == 75025);
  return 0;
}
