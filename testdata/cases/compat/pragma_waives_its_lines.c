// expect: verified
// flags: --compat cbmc --unsigned-overflow-check
int main(void) {
  unsigned u;
  int i, a[2];
#pragma CPROVER check push
#pragma CPROVER check disable "unsigned-overflow"
#pragma CPROVER check disable "pointer"
  u = u * 3 + *(a + (i & 7));
#pragma CPROVER check pop
}
