/* A jump unwinds the null pointer until a function that has called setjmp knows the token. */
#include <cupel_model.h>

static _Thread_local const char *target;
static _Thread_local int result;

MODEL void __cupel_setjmp(const char **buffer, char *token) {
  *token = true;
  *buffer = token;
}

MODEL int __cupel_landed(const char *token) {
  if (token != target)
    return 0;
  target = NULL;
  return result;
}

/* The token dies with the function that called setjmp, so a jump that is too late reads dead memory. */
MODEL _Noreturn void longjmp(const char **buffer, int value) {
  REQUIRE(*buffer && **buffer, "the jump buffer was not filled by setjmp");
  target = *buffer;
  result = value + (value == 0);
  __cupel_throw(NULL);
}
MODEL_ALIAS(longjmp, _longjmp, siglongjmp, __longjmp_chk)
