// Packed members and types that say so may be unaligned.
// expect: verified
typedef int loose __attribute__((aligned(1)));
struct __attribute__((packed)) header { char kind; int length; };

int main(void) {
  _Alignas(int) unsigned char bytes[16] = {0};
  int sum = *(loose *)(bytes + 1);
  sum += ((struct header *)bytes)->length;
  for (int i = 0; i < 16; i += 4)
    sum += *(int *)(bytes + i);
  return sum;
}
