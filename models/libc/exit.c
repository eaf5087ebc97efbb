#include <cupel_model.h>

MODEL _Noreturn void abort(void) { __cupel_fail("abort", "abort was called"); }

MODEL _Noreturn void exit(int status) { __cupel_exit(true); }

MODEL _Noreturn void _Exit(int status) { __cupel_exit(false); }

MODEL _Noreturn void _exit(int status) { __cupel_exit(false); }

MODEL _Noreturn void __VERIFIER_error(void) { __cupel_fail("assertion", "__VERIFIER_error is reached"); }

MODEL _Noreturn void reach_error(void) { __cupel_fail("assertion", "reach_error is reached"); }
