/* The functions whose results IEEE 754 fixes. Each builtin is one exact operation of the engine. */
#include <cupel_model.h>

/* Returns the result, setting errno if the arguments are outside the function's domain. */
#define IN_DOMAIN(result, outside) ((outside) ? (void)(errno = EDOM) : (void)0, result)

#define FMOD_FAILS(x, y) (!__builtin_isunordered(x, y) && (__builtin_isinf(x) || y == 0))

MODEL float sqrtf(float x) { return IN_DOMAIN(__builtin_sqrtf(x), x < 0); }
MODEL double sqrt(double x) { return IN_DOMAIN(__builtin_sqrt(x), x < 0); }
MODEL long double sqrtl(long double x) { return IN_DOMAIN(__builtin_sqrtl(x), x < 0); }

MODEL float fmodf(float x, float y) { return IN_DOMAIN(__builtin_fmodf(x, y), FMOD_FAILS(x, y)); }
MODEL double fmod(double x, double y) { return IN_DOMAIN(__builtin_fmod(x, y), FMOD_FAILS(x, y)); }
MODEL long double fmodl(long double x, long double y) { return IN_DOMAIN(__builtin_fmodl(x, y), FMOD_FAILS(x, y)); }

MODEL float fmaf(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
MODEL double fma(double x, double y, double z) { return __builtin_fma(x, y, z); }
MODEL long double fmal(long double x, long double y, long double z) { return __builtin_fmal(x, y, z); }

MODEL float fabsf(float x) { return __builtin_fabsf(x); }
MODEL double fabs(double x) { return __builtin_fabs(x); }
MODEL long double fabsl(long double x) { return __builtin_fabsl(x); }

MODEL float floorf(float x) { return __builtin_floorf(x); }
MODEL double floor(double x) { return __builtin_floor(x); }
MODEL long double floorl(long double x) { return __builtin_floorl(x); }

MODEL float ceilf(float x) { return __builtin_ceilf(x); }
MODEL double ceil(double x) { return __builtin_ceil(x); }
MODEL long double ceill(long double x) { return __builtin_ceill(x); }

MODEL float truncf(float x) { return __builtin_truncf(x); }
MODEL double trunc(double x) { return __builtin_trunc(x); }
MODEL long double truncl(long double x) { return __builtin_truncl(x); }

MODEL float roundf(float x) { return __builtin_roundf(x); }
MODEL double round(double x) { return __builtin_round(x); }
MODEL long double roundl(long double x) { return __builtin_roundl(x); }

MODEL float rintf(float x) { return __builtin_rintf(x); }
MODEL double rint(double x) { return __builtin_rint(x); }
MODEL long double rintl(long double x) { return __builtin_rintl(x); }

MODEL float nearbyintf(float x) { return __builtin_nearbyintf(x); }
MODEL double nearbyint(double x) { return __builtin_nearbyint(x); }
MODEL long double nearbyintl(long double x) { return __builtin_nearbyintl(x); }

MODEL float copysignf(float x, float y) { return __builtin_copysignf(x, y); }
MODEL double copysign(double x, double y) { return __builtin_copysign(x, y); }
MODEL long double copysignl(long double x, long double y) { return __builtin_copysignl(x, y); }

MODEL float fminf(float x, float y) { return __builtin_fminf(x, y); }
MODEL double fmin(double x, double y) { return __builtin_fmin(x, y); }
MODEL long double fminl(long double x, long double y) { return __builtin_fminl(x, y); }

MODEL float fmaxf(float x, float y) { return __builtin_fmaxf(x, y); }
MODEL double fmax(double x, double y) { return __builtin_fmax(x, y); }
MODEL long double fmaxl(long double x, long double y) { return __builtin_fmaxl(x, y); }
