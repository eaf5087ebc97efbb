/* Signals that the program raises itself. None arrives from outside. */
#include <cupel_libc.h>

typedef void handler(int);

enum { SIGNALS = 65, SIGKILL = 9, SIGCHLD = 17, SIGCONT = 18, SIGSTOP = 19, SIGURG = 23, SIGWINCH = 28 };
#define IGNORE ((handler *)1)

static struct action {
  handler *function;
  bool once;
} actions[SIGNALS];

static handler *install(int number, struct action action) {
  if (!within(number, 1, SIGNALS - 1) || number == SIGKILL || number == SIGSTOP)
    return errno = EINVAL, (handler *)-1;
  handler *old = actions[number].function;
  actions[number] = action;
  return old;
}

MODEL handler *signal(int number, handler *function) { return install(number, (struct action){function, false}); }

/* What signal means in glibc's strict ISO modes. */
MODEL handler *__sysv_signal(int number, handler *function) { return install(number, (struct action){function, true}); }

MODEL int raise(int number) {
  if (!within(number, 0, SIGNALS - 1))
    return errno = EINVAL, -1;
  struct action action = actions[number];
  if (!action.function && number != 0 && number != SIGCHLD && number != SIGCONT && number != SIGURG && number != SIGWINCH)
    __cupel_fail("abort", "a signal that has no handler is raised");
  if (action.function && action.function != IGNORE) {
    if (action.once)
      actions[number].function = NULL;
    action.function(number);
  }
  return 0;
}
