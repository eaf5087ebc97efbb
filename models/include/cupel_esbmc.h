/* What ESBMC declares before every source. */
#pragma clang system_header
#include <cupel_intrinsics.h>

#define __builtin_assume(condition) __ESBMC_assume(condition)

#ifdef __cplusplus
extern "C" {
#endif

#define __cupel_inputs(T, name) T nondet_##name(), __VERIFIER_nondet_##name();
__cupel_inputs(__CPROVER_bool, bool)
__cupel_inputs(char, char)
__cupel_inputs(signed char, schar)
__cupel_inputs(unsigned char, uchar)
__cupel_inputs(short, short)
__cupel_inputs(unsigned short, ushort)
__cupel_inputs(int, int)
__cupel_inputs(unsigned, uint)
__cupel_inputs(long, long)
__cupel_inputs(unsigned long, ulong)
__cupel_inputs(float, float)
__cupel_inputs(double, double)
#undef __cupel_inputs

void __VERIFIER_nondet_memory(void *, __CPROVER_size_t);
void __VERIFIER_error(), __VERIFIER_atomic_begin(), __VERIFIER_atomic_end();

#ifdef __cplusplus
}
#endif
