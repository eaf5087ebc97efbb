// expect: failed unsigned-overflow
// flags: --compat cbmc --unsigned-overflow-check
int main(void) {
  unsigned u;
#pragma CPROVER check push
#pragma CPROVER check disable "unsigned-overflow"
  u *= 3;
#pragma CPROVER check pop
  u += 1;
}
