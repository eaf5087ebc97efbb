// A typedef may lower its type's alignment.
// expect: verified
typedef int __attribute__((aligned(1))) unaligned_int;
int main(void) {
  struct { int length; char kind, data[11]; } packet = {0};
  return *(const unaligned_int *)packet.data;
}
