// Package float is IEEE 754 arithmetic, bit for bit, as circuits over bit-vector terms.
//
// A float is a term that holds its bits. Each operation is written once, so constant folding,
// replay, the SAT solver and SMT solvers all give it the same meaning. An operation unpacks its
// operands, computes enough digits of the exact result, and hands them to the one rounder.
//
// Circuits are only as large as their operands need. Exponents carry bounds and significands drop
// their known low zeros, so scaling by a power of two has no multiplier, widening has no rounding,
// and an operand that cannot be subnormal has no normaliser. Unpacking looks through the special
// cases of an earlier result, which keeps a NaN's payload out of the arithmetic: (a+b)*c and
// (b+a)*c share one multiplier.
//
// # NaNs
//
// A NaN result is as on x86 SSE, in every format: the first operand that is a NaN, made quiet, or
// else the default NaN, which is quiet and negative with no payload. A conversion keeps the sign
// and the top bits of the payload. As on the 80387, an Extended operand whose integer bit is
// wrongly clear counts as the default NaN, and a pseudo-denormal has the value its digits spell.
//
// # Concrete values
//
// Native, NativeMulAdd, NativeRoundToIntegral, NativeCompare, NativeConvert, NativeFromInt and
// NativeToInt work on machine words with the processor's floats, and never allocate. Each mirrors
// a method of Unit, in mode NearestEven unless it takes a mode. Its last result is false when it
// has no answer: the format is not Single or Double, the result is a NaN, or an integer is out of
// range. The caller then asks a Unit, which folds constants.
//
// # Limits
//
// There are no exception flags or traps, and subnormals are never flushed to zero. The x87's own
// choice between two NaN operands, and its precision control, are not modelled.
package float
