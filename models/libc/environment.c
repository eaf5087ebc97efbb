/* What lies outside the program: failures, data that arrives, and environment variables. */
#include <cupel_libc.h>
#include <cupel_threads.h>

MODEL bool __cupel_call_fails(const char *name) {
  bool fails = __cupel_rarely(name);
  report(fails, 1 + (__cupel_hidden() & 255));
  return fails;
}

MODEL void __cupel_receive(void *buffer, size_t capacity, size_t size, const char *name) {
  __cupel_writable(buffer, capacity);
  if (!__cupel_is_constant(capacity) || capacity == 0) {
    __cupel_havoc(buffer, size, name);
    return;
  }
  /* Bytes at constant offsets are cheaper than an array of unknown length. */
  char arrived[capacity];
  __cupel_havoc(arrived, capacity, name);
  __builtin_memcpy(buffer, arrived, size);
}

MODEL char *__cupel_string(size_t longest, const char *name) {
  size_t length = __cupel_hidden();
  __cupel_assume(length <= longest);
  char *text = __cupel_allocate(length + 1, 1, FAMILY_LIBRARY);
  __cupel_havoc(text, length, name);
  text[length] = 0;
  return text;
}

/* A variable is chosen when it is first asked for, and then keeps its value. */
static struct variable {
  const char *name;
  size_t length;
  char *value;
  struct variable *next;
} *variables;

static bool cleared;

static char *keep(const char *text, size_t length) {
  char *copy = __builtin_memcpy(__cupel_allocate(length + 1, 1, FAMILY_LIBRARY), text, length);
  copy[length] = 0;
  return copy;
}

static char *define(const char *name, size_t length, char *value) {
  struct variable *v = __cupel_allocate(sizeof *v, MALLOC_ALIGNMENT, FAMILY_LIBRARY);
  *v = (struct variable){keep(name, length), length, value, variables};
  variables = v;
  return value;
}

static char *look_up(const char *name) {
  enum { LONGEST = 1 << 20 };
  size_t length = strlen(name);
  for (struct variable *v = variables; v; v = v->next)
    if (v->length == length && strncmp(v->name, name, length) == 0)
      return v->value;
  char *value = __cupel_string(LONGEST, name);
  __cupel_protect(value);
  return define(name, length, !cleared && __cupel_any_bool("the environment has the variable") ? value : NULL);
}

/* The real one only reads, so threads may call it at once. */
MODEL char *getenv(const char *name) {
  static uint32_t lock;
  wait_to_change(&lock, 0, 1);
  char *value = look_up(name);
  add(&lock, -1, RELEASE);
  return value;
}
MODEL_ALIAS(getenv, secure_getenv)

static bool is_bad_name(const char *name) {
  bool bad = !*name || strchr(name, '=');
  report(bad, EINVAL);
  return bad;
}

MODEL int setenv(const char *name, const char *value, int overwrite) {
  if (is_bad_name(name) || __cupel_call_fails("setenv fails"))
    return -1;
  if (overwrite || !getenv(name))
    define(name, strlen(name), keep(value, strlen(value)));
  return 0;
}

MODEL int unsetenv(const char *name) {
  if (is_bad_name(name))
    return -1;
  define(name, strlen(name), NULL);
  return 0;
}

MODEL int putenv(char *setting) {
  char *equals = strchr(setting, '=');
  if (!equals)
    return unsetenv(setting);
  if (__cupel_call_fails("putenv fails"))
    return -1;
  define(setting, equals - setting, equals + 1);
  return 0;
}

MODEL int clearenv(void) {
  variables = NULL, cleared = true;
  return 0;
}

MODEL int system(const char *command) {
  if (command)
    strlen(command);
  return __cupel_call_fails("system fails") ? -1 : any_int(0, 0xffff, "system()");
}

/* Each library has its own words. glibc's longest message has 49 characters. */
enum { LONGEST_MESSAGE = 63 };

MODEL char *strerror(int number) {
  char *text = __cupel_allocate(LONGEST_MESSAGE + 1, 1, FAMILY_LIBRARY);
  __cupel_havoc(text, LONGEST_MESSAGE, "strerror()");
  text[0] += text[0] == 0;
  text[LONGEST_MESSAGE] = 0;
  __cupel_protect(text);
  return text;
}
MODEL_ALIAS(strerror, strsignal)

MODEL int __xpg_strerror_r(int number, char *buffer, size_t size) {
  if (size != 0) {
    __cupel_receive(buffer, size, smaller(size - 1, LONGEST_MESSAGE), "strerror_r()");
    buffer[smaller(size - 1, LONGEST_MESSAGE)] = 0;
  }
  return !__cupel_rarely("strerror_r fails") ? 0 : __cupel_hidden() & 1 ? ERANGE : EINVAL;
}

#ifdef __linux__
/* GNU's form, which need not use the buffer. */
MODEL char *strerror_r(int number, char *buffer, size_t size) { return __cupel_writable(buffer, size), strerror(number); }
#else
int strerror_r(int number, char *buffer, size_t size) { return __xpg_strerror_r(number, buffer, size); }
#endif
