// Package llvm lowers LLVM bitcode to the IR, one function or variable at a time, on demand.
//
// An LLVM value becomes the list of its scalars, so vectors and aggregates cost the engine nothing
// new. Intrinsics are spelled out in plain operations. What LLVM's optimiser may assume
// (llvm.assume, ranges, nonnull, noundef, align, dereferenceable) becomes an obligation, since
// assuming it would prove a wrong program right. A parameter's promises are checked once, by the
// callee, except that the caller checks noundef; in bitcode that the user brings, both check. Calls
// to the undefined-behaviour sanitizer's handlers become faults that name the original operands.
//
// For C and C++ that Cupel compiled, it adds the rules that clang leaves out: unmarked lifetimes,
// const locals, the bounds of member arrays, the alignment of casts, and the types that va_arg names.
//
// The caller copies by-value arguments, and lays variadic ones out in one stack block as the
// target would on its stack. va_start marks the argument registers as used up, so the va_arg
// code that clang inlines reads only that block, and reading too far is out of bounds.
//
// Lowered code calls these functions, which the models or the engine define:
//
//	int  __cupel_get_rounding(void);      // numbered as FLT_ROUNDS is
//	void __cupel_set_rounding(int);
//	void __cupel_setjmp(void *buffer, void *token);
//	int  __cupel_landed(void *token);      // longjmp's value, if it is to this token, or else 0
//	char __cupel_variadic_type(void *at);  // of the argument at or after this place in a variadic area
//	int  __cupel_type_id(void *type);     // positive, and different for each type
//	int  __cupel_select(void *exception, int n, void **clauses);
//
// The last gives a landing pad's selector: the type id of the first clause that matches, a
// negative number if that clause is a filter, or else 0. A catch clause takes one of the n words,
// its type or null for any. A filter of k types is the odd number 2k+1, followed by the types.
//
// Limits. Scalable vectors, other address spaces, Windows exception handling, PowerPC's double
// double arithmetic, assembly that is not empty, most target intrinsics and the variadic calls of
// targets such as MIPS are Unmodelled where they are reached.
//
// Atomic operations keep their orderings, and a weak compare-exchange asks the engine whether it
// fails spuriously. Fast-math flags other than nnan and ninf on arithmetic are ignored, so floats
// are computed as written. Promises about aliasing (noalias, TBAA) and about a function's effects
// are not checked, nor, in optimised code, is a getelementptr's nuw: there an offset of 2^64-1
// steps back one byte.
package llvm
