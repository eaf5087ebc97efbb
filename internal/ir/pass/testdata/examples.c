#include <string.h>

int input(void);
void use(void *);

struct pair { int a, b; };
struct node { struct node *next; long long key; };
union word { void *pointer; struct pair halves; };

// + phi.*check overflow.*name "total"
// - alloca|load|store|fail
int scalars_become_registers(int n) {
  int total = 0;
  for (int i = 0; i < n; i++) total += i;
  return total;
}

// + return 2:i32
// - alloca
int addresses_held_in_locals(void) {
  int x = 1, *p = &x, **q = &p;
  **q = 2;
  return x;
}

// + ptr = load \[8\].*i64 = load \[8\].*name \[8\] "n".*store \[8\]
// - alloca|copy
void copies_become_slices(struct node *to, struct node *from) {
  struct node n = *from;
  n.key = n.next != 0 ? n.key : 0;
  *to = n;
}

// + alloca
int pointers_are_not_cut(union word *to, union word *from) {
  union word w = *from;
  *to = w;
  return w.halves.a;
}

// + concat
// - alloca
struct pair fields_are_joined(int a, int b) {
  struct pair p = {a, b};
  return p;
}

// + alloca.*alloca.*alloca
int faulty_accesses_stay(void) {
  char small[2], buffer[8] = {0};
  _Alignas(4) char odd[8] = {0};
  memcpy(buffer, buffer + 1, 4);
  int *misaligned = (int *)(odd + 1);
  return *(int *)small ^ *misaligned;
}

// + alloca.*store volatile
void volatile_stays(void) { volatile int x = 1; }

// + alloca.*lifetimeend.*load
int dead_variables_stay(void) {
  int *p;
  { int x = 1; p = &x; }
  return *p;
}

// + load.*udiv.*add
void unused_work_stays(unsigned *p, unsigned d) { unsigned x = *p, y = 1 / d, z = d + 1; }

// + undef "x".*defined "x"
void unassigned_reads_fail(int *out) {
  int x;
  if (input()) x = 1;
  *out = x;
}

// - defined|undef
void assigned_reads_do_not(int *out) {
  int x;
  if (input()) x = 1; else x = 2;
  *out = x;
}

// - defined
void bit_fields_may_be_updated(int *out) {
  struct { unsigned low : 3, high : 5; } bits;
  bits.low = 1;
  *out = bits.low;
}

// + branch.*alloca \[4\] "x"
// - lifetimestart|startsdead
void each_iteration_has_its_own_block(void) {
  while (input()) { int x; use(&x); }
}

// - phi
void conjunctions_are_threaded(void) {
  while (input() && (input() || input())) use(0);
}

// - switch
int cleanups_are_threaded(int n) {
  for (int i = 0; i < n; i++) {
    int x;
    use(&x);
    if (input()) continue;
    if (input()) break;
    if (input()) return x;
  }
  return 0;
}

// + ptradd \[8\] %0, 12:i64
// - inbounds|ptradd.*ptradd
int accesses_check_their_addresses(struct pair *p) { return p[1].b; }

// + ptradd inbounds.*call.*load
int addresses_are_checked_before_a_call(int *p, int i) {
  int *q = p + i;
  input();
  return *q;
}

// - check bounds.*check bounds
int repeated_checks_are_shared(int (*a)[4], int i) { return (*a)[i] ^ (*a)[i]; }
