// Package reference gives the values of libm's functions, for the models to build enclosures around.
//
// They come from the host's C library, in long double, which is far closer to the true value than
// an enclosure is wide. Go's own functions lose several bits near their zeros and for large powers.
package reference

/*
#cgo LDFLAGS: -lm
#include <math.h>
#include <string.h>

#define UNARY(f) if (strcmp(name, #f) == 0) return f##l(x);
#define BINARY(f) if (strcmp(name, #f) == 0) return f##l(x, y);

static double evaluate(const char *name, double x, double y) {
	UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan)
	UNARY(sinh) UNARY(cosh) UNARY(tanh) UNARY(asinh) UNARY(acosh) UNARY(atanh)
	UNARY(exp) UNARY(exp2) UNARY(expm1) UNARY(log) UNARY(log2) UNARY(log10) UNARY(log1p)
	UNARY(cbrt) UNARY(erf) UNARY(erfc) UNARY(tgamma) UNARY(lgamma)
	BINARY(pow) BINARY(atan2) BINARY(hypot)
	return strcmp(name, "exp10") == 0 ? powl(10, x) : NAN;
}
*/
import "C"

import "unsafe"

// Value returns the double nearest to a function's value, or NaN if the name is not known.
// A function of one argument ignores y.
func Value(name string, x, y float64) float64 {
	terminated := append([]byte(name), 0)
	return float64(C.evaluate((*C.char)(unsafe.Pointer(&terminated[0])), C.double(x), C.double(y)))
}
