/* Precedes every C++ source, which cannot call an undeclared function as C can. These are
   templates so that they clash with no prototype that the source gives the same names. */
#ifndef _GLIBCXX_ASSERTIONS
#define _GLIBCXX_ASSERTIONS 1 /* libstdc++ checks its own preconditions */
#endif

extern "C" void __cupel_assume(bool);
extern "C" void __cupel_assert(bool, const char *);

#define __cupel_forwarder template <class T> __attribute__((nodebug)) static inline void

__cupel_forwarder __CPROVER_assume(const T &condition) { __cupel_assume(!!condition); }
__cupel_forwarder __VERIFIER_assume(const T &condition) { __cupel_assume(!!condition); }
__cupel_forwarder __CPROVER_assert(const T &condition, const char *message) { __cupel_assert(!!condition, message); }

#undef __cupel_forwarder
