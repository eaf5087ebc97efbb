// expect: verified
// flags: --compat cbmc
static int calls;
static void count(void) { calls++; }

int main(void) {
  struct { void (*callback)(void); } handler;
  __CPROVER_assume(handler.callback == count);
  handler.callback();
  __CPROVER_assert(calls == 1, "it was called");
}
