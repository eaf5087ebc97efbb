// expect: inconclusive unmodelled
// flags: --compat esbmc
// An arbitrary result may stand for the user's function, but not for the system's.
#include <ucontext.h>
int sensor(void);

int main(void) {
  ucontext_t context;
  if (sensor())
    getcontext(&context);
}
