// A cast whose misalignment the compiler can see is still a fault.
// expect: failed alignment
int main(void) {
  _Alignas(int) unsigned char bytes[8] = {0};
  return *(int *)(bytes + 1);
}
