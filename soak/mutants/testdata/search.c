// Takes the place of main, and runs it on one input after another, each in a process of its own.
// The arguments are how many inputs to try, and numbers from the source, which make good values.
// It exits with FOUND at the first fault, and otherwise prints how many runs met their assumptions.
#include <errno.h>
#include <poll.h>
#include <sanitizer/allocator_interface.h>
#include <sanitizer/lsan_interface.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#pragma weak __lsan_do_recoverable_leak_check
#pragma weak __sanitizer_get_current_allocated_bytes
#pragma weak __msan_unpoison
void __msan_unpoison(const void *, size_t);

enum { FOUND = 99, EXCLUDED = 98, HUNG = -1, LONGEST = 2048, MOST_HANGS = 2 };

// The inputs of a run, which outlive it. Those before `kept` are the last run's.
static struct tape {
  uint64_t values[LONGEST];
  unsigned kept, used;
} *tape;

static uint64_t state, numbers[256];
static unsigned number_count, style;
static size_t allocated_at_start;

static uint64_t next(void) {
  uint64_t x = state += 0x9e3779b97f4a7c15;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

// Half of a run's values are in its own style, so that some runs have all of them small or alike.
static uint64_t draw(unsigned bits, unsigned at) {
  switch (next() % 2 ? style : next() % 8) {
  case 0: return next() % 4;
  case 1: return next() % 17;
  case 2: return -(next() % 3);
  case 3: return ((uint64_t)1 << (next() % 2 ? bits - 1 : next() % bits)) + next() % 3 - 1;
  case 4: return (numbers[next() % (number_count + 1)] + next() % 3 - 1) * (next() % 8 ? 1 : -1);
  case 5: return at ? tape->values[next() % at] + (next() % 4 ? 0 : next() % 3 - 1) : 0;
  case 6: return next() >> (63 - next() % bits);
  default: return next();
  }
}

static uint64_t input(unsigned bits) {
  unsigned at = __atomic_fetch_add(&tape->used, 1, __ATOMIC_RELAXED);
  if (at >= LONGEST)
    _exit(0);
  return at < tape->kept ? tape->values[at] : (tape->values[at] = draw(bits, at));
}

static double real(void) {
  uint64_t bits = input(64);
  double x;
  memcpy(&x, &bits, sizeof x);
  return bits + 4096 < 8192 ? (double)(int64_t)bits / (bits % 3 ? 1 : 8) : x;
}

static float single(void) {
  uint32_t bits = input(32);
  float x;
  memcpy(&x, &bits, sizeof x);
  return bits + 4096 < 8192 ? (float)(int32_t)bits / (bits % 3 ? 1 : 8) : x;
}

// Rust's tests link the crate that replays, whose sources of input the linker diverts to __wrap_.
#define SOURCE(T, name, value) \
  __attribute__((weak)) T nondet_##name(void) { return value; } \
  T __cupel_any_##name(void) __attribute__((weak, alias("nondet_" #name))); \
  T __wrap___cupel_any_##name(void) __attribute__((alias("nondet_" #name)));
#define INTEGER(T, name) SOURCE(T, name, input(8 * sizeof(T)))

INTEGER(char, char) INTEGER(signed char, schar) INTEGER(unsigned char, uchar) INTEGER(short, short)
INTEGER(unsigned short, ushort) INTEGER(int, int) INTEGER(unsigned, uint) INTEGER(long, long)
INTEGER(unsigned long, ulong) INTEGER(long long, longlong) INTEGER(unsigned long long, ulonglong)
INTEGER(size_t, size) INTEGER(size_t, usize) INTEGER(uint8_t, u8) INTEGER(uint16_t, u16) INTEGER(uint32_t, u32) INTEGER(uint64_t, u64)
SOURCE(unsigned __int128, u128, (unsigned __int128)input(64) << 64 | input(64))
SOURCE(_Bool, bool, input(64) & 1) SOURCE(float, float, single()) SOURCE(double, double, real())

#define ALSO(name, original) extern __typeof(original) name __attribute__((weak, alias(#original)));

static void havoc(unsigned char *to, size_t size) {
  for (size_t i = 0; i < size; i++)
    to[i] = input(8);
  if (__msan_unpoison)
    __msan_unpoison(to, size);
}

static void assume(int condition) {
  if (!condition)
    _exit(EXCLUDED);
}

static void require(int condition) {
  if (!condition) {
    fputs("assertion failed\n", stderr);
    abort();
  }
}

static void assume_bool(_Bool condition) { assume(condition); }
static void require_bool(_Bool condition) { require(condition); }

ALSO(__cupel_havoc, havoc) ALSO(__wrap___cupel_havoc, havoc) ALSO(__CPROVER_assume, assume) ALSO(__CPROVER_assert, require)
ALSO(__cupel_assume, assume_bool) ALSO(__wrap___cupel_assume, assume_bool) ALSO(__cupel_assert, require_bool)

void __cupel_cover(void) {}

void *__cupel_buffer(size_t size) {
  assume(size < LONGEST);
  void *block = malloc(size);
  havoc(block, size);
  return block;
}

// A C source calls these in place of its allocators.
static _Bool fails(void) { return input(8) % 16 == 7 && (errno = ENOMEM); }
__attribute__((weak)) void *failing_malloc(size_t size) { return fails() ? NULL : malloc(size); }
__attribute__((weak)) void *failing_calloc(size_t count, size_t size) { return fails() ? NULL : calloc(count, size); }
__attribute__((weak)) void *failing_realloc(void *block, size_t size) { return fails() ? NULL : realloc(block, size); }

// Looking for leaks takes far longer than a run.
static void finish(void) {
  _exit(__lsan_do_recoverable_leak_check && __sanitizer_get_current_allocated_bytes() != allocated_at_start &&
        __lsan_do_recoverable_leak_check());
}

int __real_main(int, char **);

static void run(char *name) {
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 50000}, NULL);
  if (__lsan_do_recoverable_leak_check)
    allocated_at_start = __sanitizer_get_current_allocated_bytes();
  atexit(finish);
  __real_main(1, (char *[]){name, NULL});
  exit(0);
}

// Returns the status of one run, or HUNG. A run's end closes its side of the pipe.
static int attempt(char *name) {
  int ends[2], status;
  pid_t child = pipe(ends) == 0 ? fork() : -1;
  if (child < 0)
    perror("search"), _exit(1);
  if (child == 0)
    run(name);
  close(ends[1]);
  _Bool hung = poll(&(struct pollfd){ends[0], POLLIN}, 1, 1000) == 0;
  if (hung)
    kill(child, SIGKILL);
  close(ends[0]);
  waitpid(child, &status, 0);
  return hung || (WIFSIGNALED(status) && WTERMSIG(status) == SIGVTALRM) ? HUNG : status;
}

int __wrap_main(int argc, char **argv) {
  for (; number_count + 2 < argc && number_count < 255; number_count++)
    numbers[number_count] = strtoull(argv[number_count + 2], NULL, 0);
  tape = mmap(NULL, sizeof *tape, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  unsigned runs = atoi(argv[1]), completed = 0, hangs = 0;
  for (unsigned i = 0; i < runs && hangs < MOST_HANGS; i++) {
    state = (uint64_t)i << 32, style = next() % 8, tape->used = 0;
    int status = attempt(argv[0]);
    unsigned used = tape->used < LONGEST ? tape->used : LONGEST;
    if (status == HUNG) {
      hangs++, tape->kept = 0;
    } else if (WIFEXITED(status) && WEXITSTATUS(status) == EXCLUDED) {
      // The assumption is most likely about the last few inputs.
      unsigned back = 1 + __builtin_ctzll(next() | 64) * (1 + next() % 2);
      tape->kept = used > back ? used - back : 0;
    } else if (status != 0) {
      for (unsigned k = 0; k < used && k < 64; k++)
        fprintf(stderr, "input %u is %#llx\n", k, (unsigned long long)tape->values[k]);
      _exit(FOUND);
    } else {
      completed++, tape->kept = next() % 2 ? 0 : next() % (used + 1);
      if (used == 0 && completed > 8) // only a schedule can differ
        break;
    }
  }
  fprintf(stderr, "completed %u\n", completed);
  _exit(0);
}
