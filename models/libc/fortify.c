/* What _FORTIFY_SOURCE calls, in preprocessed files and bitcode. The plain functions already hold
   every access to its block, so the sizes that these add are dropped. */
#include <cupel_stdio.h>

char *strcpy(char *, const char *), *stpcpy(char *, const char *), *strcat(char *, const char *);
char *strncpy(char *, const char *, size_t), *strncat(char *, const char *, size_t), *fgets(char *, int, FILE *);
int vsprintf(char *, const char *, va_list), vfprintf(FILE *, const char *, va_list);
size_t fread(void *, size_t, size_t, FILE *);
ssize_t read(int, void *, size_t);

MODEL void *__memcpy_chk(void *to, const void *from, size_t size, size_t room) { return __builtin_memcpy(to, from, size); }
MODEL void *__memmove_chk(void *to, const void *from, size_t size, size_t room) { return __builtin_memmove(to, from, size); }
MODEL void *__memset_chk(void *to, int byte, size_t size, size_t room) { return __builtin_memset(to, byte, size); }
MODEL char *__strcpy_chk(char *to, const char *from, size_t room) { return strcpy(to, from); }
MODEL char *__stpcpy_chk(char *to, const char *from, size_t room) { return stpcpy(to, from); }
MODEL char *__strcat_chk(char *to, const char *from, size_t room) { return strcat(to, from); }
MODEL char *__strncpy_chk(char *to, const char *from, size_t size, size_t room) { return strncpy(to, from, size); }
MODEL char *__strncat_chk(char *to, const char *from, size_t size, size_t room) { return strncat(to, from, size); }
MODEL char *__fgets_chk(char *line, size_t room, int size, FILE *stream) { return fgets(line, size, stream); }
MODEL size_t __fread_chk(void *to, size_t room, size_t size, size_t count, FILE *stream) { return fread(to, size, count, stream); }
MODEL ssize_t __read_chk(int descriptor, void *to, size_t size, size_t room) { return read(descriptor, to, size); }

/* This one also insists that the size which it is given is true. */
MODEL int __vsnprintf_chk(char *to, size_t size, int level, size_t room, const char *format, va_list list) {
  __cupel_check(size <= room, "abort", "snprintf is told of more room than there is");
  return vsnprintf(to, size, format, list);
}

MODEL int __vsprintf_chk(char *to, int level, size_t room, const char *format, va_list list) { return vsprintf(to, format, list); }
MODEL int __vfprintf_chk(FILE *stream, int level, const char *format, va_list list) { return vfprintf(stream, format, list); }

#define LIST va_list list; va_start(list, format)

MODEL int __snprintf_chk(char *to, size_t size, int level, size_t room, const char *format, ...) {
  LIST;
  return __vsnprintf_chk(to, size, level, room, format, list);
}
MODEL int __sprintf_chk(char *to, int level, size_t room, const char *format, ...) { LIST; return vsprintf(to, format, list); }
MODEL int __fprintf_chk(FILE *stream, int level, const char *format, ...) { LIST; return vfprintf(stream, format, list); }
MODEL int __printf_chk(int level, const char *format, ...) { LIST; return vfprintf(stdout, format, list); }
