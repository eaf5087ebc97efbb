// reach_error needs no body.
// expect: failed assertion
int __VERIFIER_nondet_int(void);
void reach_error(void);

int main(void) {
  if (__VERIFIER_nondet_int() == 5)
    reach_error();
}
