// Functions with loops, in the style of firmware.
#include <stdint.h>

typedef uint8_t u8;
typedef uint32_t u32;
struct node { struct node *next; int key; };

extern void put_byte(int byte);

int sum(const int *p, int n) { int s = 0; for (int i = 0; i < n; i++) s += p[i]; return s; }
int greatest(const int *p, u32 n) { int m = p[0]; for (u32 i = 1; i < n; i++) if (p[i] > m) m = p[i]; return m; }
int dot(const int16_t *a, const int16_t *b, int n) { int s = 0; while (n--) s += *a++ * *b++; return s; }
u32 length(const char *s) { u32 n = 0; while (s[n]) n++; return n; }
int compare(const u8 *a, const u8 *b) { while (*a && *a == *b) a++, b++; return *a - *b; }
void copy(u8 *to, const u8 *from, u32 n) { while (n--) *to++ = *from++; }
void fill(u32 *p, u32 x, u32 n) { for (u32 i = 0; i < n; i++) p[i] = x + i; }
void reverse(u8 *p, int n) { for (int i = 0, j = n - 1; i < j; i++, j--) { u8 t = p[i]; p[i] = p[j]; p[j] = t; } }
int find(const int *p, int n, int key) { for (int i = 0; i < n; i++) if (p[i] == key) return i; return -1; }
int search(const int *p, int n, int key) {
  int low = 0;
  while (low < n) { int mid = low + (n - low) / 2; if (p[mid] < key) low = mid + 1; else n = mid; }
  return low;
}
u32 gcd(u32 a, u32 b) { while (b) { u32 t = a % b; a = b; b = t; } return a; }
u32 power(u32 x, u32 n) { u32 r = 1; for (; n; n >>= 1, x *= x) if (n & 1) r *= x; return r; }
u32 fibonacci(u32 n) { u32 a = 0, b = 1; while (n--) { u32 t = a + b; a = b; b = t; } return a; }
u32 hash(const u8 *p, u32 n) { u32 h = 2166136261u; while (n--) h = (h ^ *p++) * 16777619; return h; }
u8 crc8(const u8 *p, u32 n) {
  u8 c = 0;
  while (n--) { c ^= *p++; for (int k = 0; k < 8; k++) c = c & 0x80 ? c << 1 ^ 7 : c << 1; }
  return c;
}
int parse(const char *s) { int x = 0; while (*s >= '0' && *s <= '9') x = 10 * x + *s++ - '0'; return x; }
u32 count_nodes(const struct node *n) { u32 k = 0; for (; n; n = n->next) k++; return k; }
struct node *reverse_list(struct node *n) { struct node *r = 0; while (n) { struct node *t = n->next; n->next = r; r = n; n = t; } return r; }
void sort(int *p, int n) {
  for (int i = 1; i < n; i++) { int x = p[i], j = i; for (; j > 0 && p[j - 1] > x; j--) p[j] = p[j - 1]; p[j] = x; }
}
void scale(float *p, int n, float k) { for (int i = 0; i < n; i++) p[i] *= k; }
uint64_t sum_wide(const u32 *p, u32 n) { uint64_t s = 0; while (n--) s += *p++; return s; }
void send(const u8 *p, u32 n) { while (n--) put_byte(*p++); }
