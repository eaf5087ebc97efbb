// A fault is reported though the search for others never ends.
// expect: failed assertion
// flags: --all-failures --timeout 5
#include <assert.h>

unsigned nondet_uint(void);

int main(void) {
  for (unsigned sum = 0;; sum += nondet_uint() % 2)
    assert(sum != 3);
}
