/* The handlers that run at exit, newest first. The engine calls the last function here. */
#include <cupel_threads.h>

struct handler {
  void (*plain)(void);
  void (*with_argument)(void *);
  void *argument;
  struct handler *next;
};

static struct handler *at_exit, *at_quick;
static _Thread_local struct handler *at_thread_exit;

/* C promises room for 32 handlers. Here there is always room. */
static int push(struct handler **list, struct handler handler) {
  static uint32_t lock;
  wait_to_change(&lock, 0, 1);
  handler.next = *list;
  *list = __cupel_allocate(sizeof handler, MALLOC_ALIGNMENT, FAMILY_LIBRARY);
  **list = handler;
  add(&lock, -1, RELEASE);
  return 0;
}

static void run(struct handler **list) {
  while (*list) {
    struct handler *first = *list;
    *list = first->next;
    if (first->with_argument)
      first->with_argument(first->argument);
    else
      first->plain();
  }
}

MODEL int atexit(void (*function)(void)) { return push(&at_exit, (struct handler){.plain = function}); }

MODEL int at_quick_exit(void (*function)(void)) { return push(&at_quick, (struct handler){.plain = function}); }

MODEL int __cxa_atexit(void (*function)(void *), void *argument, void *library) {
  return push(&at_exit, (struct handler){.with_argument = function, .argument = argument});
}

MODEL int __cxa_thread_atexit(void (*function)(void *), void *argument, void *library) {
  return push(&at_thread_exit, (struct handler){.with_argument = function, .argument = argument});
}

MODEL char __dso_handle = 0;

MODEL _Noreturn void quick_exit(int status) {
  run(&at_quick);
  __cupel_exit(false);
}

MODEL void __cupel_run_thread_handlers(void) { run(&at_thread_exit); }

MODEL void __cupel_run_exit_handlers(void) {
  run(&at_thread_exit);
  run(&at_exit);
}
