#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WEAK __attribute__((weak))

static _Noreturn void stop(int status, const char *why, const char *what) {
  fflush(NULL);
  fprintf(stderr, "replay: %s%s\n", why, what);
  _Exit(status);
}

/* Gives the next recorded input. */
static void take(const char *source, void *to, size_t size) {
  static const struct input *next = inputs;
  if (!next->source)
    stop(0, "the test has used every recorded input, and has not failed", "");
  if (strcmp(next->source, source) != 0 || next->size != size)
    stop(3, "the test no longer asks for the inputs that were recorded, at ", source);
  memcpy(to, next++->bytes, size);
}

static void assume(int condition) {
  if (!condition)
    stop(0, "an assumption now excludes these inputs", "");
}

static void require(int condition, const char *message) {
  if (!condition) {
    fflush(NULL);
    fprintf(stderr, "replay: assertion failed: %s\n", message);
    abort();
  }
}

WEAK void __cupel_cover(_Bool condition, const char *label) {}
WEAK void __cupel_havoc(void *to, size_t size, const char *name) { take("__cupel_havoc", to, size); }
WEAK void __VERIFIER_nondet_memory(void *to, size_t size) { __cupel_havoc(to, size, ""); }
WEAK void __VERIFIER_error(void) { require(0, "__VERIFIER_error is reached"); }
WEAK void reach_error(void) { require(0, "reach_error is reached"); }

/* This is not one of the allocations that are counted, to make one of them fail. */
WEAK void *__cupel_buffer(size_t size, const char *name) {
  void *block = valloc(size);
  __cupel_havoc(block, size, name);
  return block;
}

WEAK const char *__asan_default_options(void) { return "detect_stack_use_after_return=1:allocator_may_return_null=1:handle_abort=1"; }
WEAK const char *__ubsan_default_options(void) { return "print_stacktrace=1"; }
