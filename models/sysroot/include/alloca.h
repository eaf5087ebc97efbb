#undef alloca
#define alloca __builtin_alloca
