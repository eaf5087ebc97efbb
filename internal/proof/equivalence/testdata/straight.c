// Functions without loops, in the style of firmware.
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
struct point { int x, y; };
struct node { struct node *next, *prev; int key; };
struct ring { u32 head, tail; u8 data[64]; };
struct pid { float kp, ki, kd, sum, last; };

extern int sensor_read(int channel);
extern void motor_set(int channel, float level);

int clamp(int x, int low, int high) { return x < low ? low : x > high ? high : x; }
u32 distance(u32 a, u32 b) { return a > b ? a - b : b - a; }
u32 average(u32 a, u32 b) { return (a & b) + ((a ^ b) >> 1); }
u32 add_saturating(u32 a, u32 b) { return a + b < a ? ~0u : a + b; }
int16_t add_q15(int16_t a, int16_t b) { int s = a + b; return s > 32767 ? 32767 : s < -32768 ? -32768 : s; }
int mul_q16(int a, int b) { return (int64_t)a * b >> 16; }
u32 swap_bytes(u32 x) { return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24; }
u32 next_power(u32 x) { return x < 2 ? 1 : 1u << (32 - __builtin_clz(x - 1)); }
int bits_set(u32 x) { return __builtin_popcount(x); }
u32 rotate_mix(u32 x, u32 n) { return (x << (n & 31) | x >> (-n & 31)) ^ n; }
u32 xorshift(u32 x) { x ^= x << 13; x ^= x >> 17; return x ^ x << 5; }
u32 finalise(u32 h) { h ^= h >> 16; h *= 0x85ebca6b; h ^= h >> 13; h *= 0xc2b2ae35; return h ^ h >> 16; }
u32 set_field(u32 word, u32 value) { return (word & ~0x3f0u) | (value & 0x3f) << 4; }
int quotient(int a, int b) { return a / b; }
u32 wrap_index(u32 i, u32 n) { return (i + 1) % n; }
u32 to_bcd(u32 x) { return x / 10 << 4 | x % 10; }
int is_leap(int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }
int map_range(int x, int a, int b, int c, int d) { return (x - a) * (d - c) / (b - a) + c; }
int hex_digit(int c) { return c >= '0' && c <= '9' ? c - '0' : (c |= 32) >= 'a' && c <= 'f' ? c - 'a' + 10 : -1; }
u64 add_wide(u64 a, u64 b, u32 c) { return a + b - c; }
u64 mul_wide(u64 a, u64 b) { return a * b; }
u64 shift_wide(u64 a, u32 n) { return a >> (n & 63) | 1; }
int compare_wide(int64_t a, int64_t b) { return (a > b) - (a < b); }
u64 divide_wide(u64 a, u64 b) { return a / b; }
u32 read_be32(const u8 *p) { return (u32)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3]; }
void write_le16(u8 *p, u32 x) { p[0] = x; p[1] = x >> 8; }
void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }
int cross(const struct point *a, const struct point *b) { return a->x * b->y - a->y * b->x; }
void unlink_node(struct node *n) { n->prev->next = n->next; n->next->prev = n->prev; n->next = n->prev = 0; }
int ring_put(struct ring *r, u8 x) { if (r->head - r->tail == 64) return 0; r->data[r->head++ & 63] = x; return 1; }
int bit_test(const u32 *map, u32 i) { return map[i / 32] >> i % 32 & 1; }
void copy_node(struct node *to, const struct node *from) { *to = *from; }
static u32 ticks;
u32 tick(u32 by) { return ticks += by; }
int days_in(u32 month) { static const u8 days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}; return month < 12 ? days[month] : 0; }
int operate(int op, int a, int b) {
  switch (op) {
  case 0: return a + b;
  case 1: return a - b;
  case 2: return a * b;
  case 3: return a & b;
  case 5: return a < b;
  default: return 0;
  }
}
float blend(float a, float b, float t) { return a + (b - a) * t; }
float limit(float x, float most) { return x > most ? most : x < -most ? -most : x; }
int to_fixed(float x) { return x * 256.0f; }
double to_celsius(double f) { return (f - 32) / 1.8; }
float pid_step(struct pid *p, float e) { p->sum += e; float d = e - p->last; p->last = e; return p->kp * e + p->ki * p->sum - p->kd * d; }
void follow(int channel) { int x = sensor_read(channel); if (x > 100) motor_set(channel, x * 0.5f); }
int apply_twice(int (*f)(int), int x) { return f(f(x)); }
