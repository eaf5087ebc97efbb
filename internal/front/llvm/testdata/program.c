// main returns the line of the first expectation that fails.
#define EXPECT(condition) if (!(condition)) return __LINE__
#define OPAQUE __attribute__((noinline))
#define NEXT(type) __builtin_va_arg(list, type)

typedef int lanes __attribute__((vector_size(16)));
typedef char bytes __attribute__((vector_size(16)));
struct small { char a, b, c; };
struct mixed { double d; int i; };
struct large { long long a, b, c, d; };
struct floats { float x, y, z; };

static int numbers[] = {10, 20, 30};
static struct { char tag; int *at; short half; long long whole; } table[] = {{1, numbers + 2, -2, 1LL << 40}, {2, numbers}};
volatile int one = 1;

OPAQUE static int from_list(__builtin_va_list list) { return NEXT(int); }

OPAQUE int variadic(int first, ...) {
  __builtin_va_list list, again;
  __builtin_va_start(list, first);
  __builtin_va_copy(again, list);
  EXPECT(NEXT(int) == -7);
  EXPECT(NEXT(double) == 2.5);
  EXPECT(NEXT(int) == 'c');
  EXPECT(NEXT(long long) == 1LL << 50);
  EXPECT(*NEXT(int *) == 20);
  EXPECT(NEXT(struct small).c == 3);
  EXPECT(NEXT(struct mixed).i == 9);
  EXPECT(NEXT(struct floats).z == 3);
  EXPECT(NEXT(struct large).d == 4);
#ifndef __powerpc__ // whose long double is not modelled
  EXPECT(NEXT(long double) == 0.25L);
#endif
  EXPECT(NEXT(int) == 99);
  EXPECT(from_list(again) == -7);
  __builtin_va_end(list);
  __builtin_va_end(again);
  return 0;
}

OPAQUE struct large bump(struct large l) {
  l.b += one;
  return l;
}

OPAQUE int interpret(const char *code) {
  static void *const steps[] = {&&stop, &&twice, &&more};
  int value = 1;
  goto *steps[*code++];
twice:
  value *= 2;
  goto *steps[*code++];
more:
  value++;
  goto *steps[*code++];
stop:
  return value;
}

OPAQUE int count(const char *text, int n) {
  int spaces = 0;
#pragma clang loop vectorize_width(8)
  for (int i = 0; i < n; i++) spaces += text[i] == ' ';
  return spaces;
}

OPAQUE unsigned rotate(unsigned x, unsigned n) { return __builtin_rotateleft32(x, n) ^ __builtin_rotateright32(x, n + 3); }

int main(void) {
  struct large l = {1, 2, 3, 4};
  int line = variadic(0, -7, 2.5f, 'c', 1LL << 50, numbers + 1, (struct small){1, 2, 3}, (struct mixed){1, 9},
                      (struct floats){1, 2, 3}, l,
#ifndef __powerpc__
                      0.25L,
#endif
                      99);
  if (line) return line;
  EXPECT(bump(l).b == 3 && l.b == 2);
  EXPECT(*table[one - 1].at == 30 && table[one - 1].half == -2 && table[one - 1].whole == 1LL << 40 && table[one].tag == 2);
  EXPECT(interpret("\1\2\1") == 6);
  EXPECT(count("a b c d e f g h i j k l m n o p q r s t", 38 + one) == 19);
  EXPECT(rotate(0x80000001, one - 1) == (0x80000001 ^ 0x30000000) && rotate(0x80000001, 32 + one) == (3 ^ 0x18000000));

  lanes v = {1, 2, 3, 4};
  v[one] = 7;
  EXPECT((v * v)[one] == 49 && v[one + 2] == 4);
  EXPECT(((bytes)v)[__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 7 : 4] == 7);

  int grid[one + 1][one + 2];
  grid[one][one + 1] = 5;
  EXPECT(((int *)grid)[5] == 5);

  int cell = 6, expected = 5;
  EXPECT(__atomic_fetch_nand(&cell, 3, __ATOMIC_SEQ_CST) == 6 && cell == ~2);
  EXPECT(__atomic_fetch_max(&cell, one, __ATOMIC_SEQ_CST) == ~2 && cell == 1);
  EXPECT(!__atomic_compare_exchange_n(&cell, &expected, 8, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST) && expected == 1);
  EXPECT(__atomic_compare_exchange_n(&cell, &expected, 8, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST) && cell == 8);
  __asm__ volatile("" : "+r"(cell), "+m"(expected) : "r"(one) : "memory");
  EXPECT(cell == 8 && expected == 1);
  EXPECT(__builtin_align_down((char *)numbers + 4 + one, 4) == (char *)(numbers + 1));
  return 0;
}
