typedef int lanes __attribute__((vector_size(16)));
typedef __builtin_va_list list;
struct point { short x; long y; char tag[3]; unsigned flag : 3; };
union either { float f; struct point p; };

static const char greeting[] = "hello, \"world\"\n";
struct point origin = {1, -2, "ab", 5};
union either mixed = {.f = 1.5f};
const char *inner = greeting + 3;
long table[4] = {1, -1, 1L << 40};
long double precise = 3.14159265358979323846L;
__int128 huge = -((__int128)1 << 100);
_Thread_local int counter;
extern int absent __attribute__((weak));
int shared;

struct point move(struct point p, int by) {
  p.x += by;
  p.flag = by;
  return p;
}

int sum(int n, ...) {
  list arguments;
  __builtin_va_start(arguments, n);
  int total = 0;
  while (n--) total += __builtin_va_arg(arguments, int);
  __builtin_va_end(arguments);
  return total;
}

int classify(unsigned c, char *p, char *q) {
  switch (c) {
  case 1: return sum(2, c, 3);
  case 7: case 9: return p - q;
  case 4000000000: return move(origin, c).x;
  default: return p < q ? counter++ : &absent != 0;
  }
}

void scale(float *restrict out, const double *in, int n) {
  double copy[n];
  for (int i = 0; i < n; i++) copy[i] = in[i] * 0.1 - i;
  for (int i = 0; i < n; i++) out[i] = -copy[n - 1 - i] / (float)precise;
}

lanes blend(lanes a, lanes b, int i) {
  a[i] = b[2];
  return __builtin_shufflevector(a, b, 0, 5, -1, 3) + (a < b);
}

int interpret(const unsigned char *code) {
  static void *const steps[] = {&&stop, &&twice};
  int value = 1;
  goto *steps[*code++];
twice:
  value <<= 1;
  goto *steps[*code++];
stop:
  __asm__ volatile("" : "+r"(value) : : "memory");
  return value;
}

int exchange(int expected) {
  __atomic_fetch_or(&shared, 4, __ATOMIC_RELAXED);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  __atomic_compare_exchange_n(&shared, &expected, huge / expected, 1, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);
  return __atomic_load_n(&shared, __ATOMIC_ACQUIRE) + *(volatile char *)inner;
}
