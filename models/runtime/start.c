/* Entry points for a main that takes argc and argv. */
#include <cupel_model.h>

int main(int argc, char **argv);

static int any_argc(void) {
  int argc = __cupel_any_int("argc");
  __cupel_assume(argc >= 1);
  return argc;
}

/* For a main that never uses argv. */
MODEL int __cupel_start_without_argv(void) { return main(any_argc(), NULL); }

enum { MOST_ARGUMENTS = 3, LONGEST = 8 };

/* Short command lines may show a fault, but cannot prove that there is none. */
MODEL int __cupel_start_with_argv(void) {
  static const char *const names[MOST_ARGUMENTS] = {"argv[0]", "argv[1]", "argv[2]"};
  static char *argv[MOST_ARGUMENTS + 1];
  int argc = any_argc();
  if (argc > MOST_ARGUMENTS)
    __cupel_unmodelled("main's argv beyond 3 strings of 8 characters; call the code from a test without parameters");
  for (int i = 0; i < argc; i++) {
    argv[i] = __cupel_buffer(LONGEST + 1, names[i]);
    __cupel_assume(argv[i][LONGEST] == 0);
  }
  return main(argc, argv);
}
