#include "compare.h"
#include <stdarg.h>

char *__memcpy_chk(), *__memmove_chk(), *__memset_chk(), *__strcpy_chk(), *__stpcpy_chk(), *__strcat_chk(), *__strncpy_chk(), *__strncat_chk(), *__fgets_chk();
size_t __fread_chk(), __read_chk();
int __snprintf_chk(char *, size_t, int, size_t, const char *, ...), __sprintf_chk(char *, int, size_t, const char *, ...);
int __fprintf_chk(FILE *, int, const char *, ...), __printf_chk(int, const char *, ...);
int __vsnprintf_chk(), __vsprintf_chk(), __vfprintf_chk();

static char to[16];
static const size_t room = sizeof to, two = 2;

#define WRITES(call) SAME(call - to), SAME(digest(to, room))

static void lists(const char *format, ...) {
  va_list list;
  va_start(list, format), SAME(__vsnprintf_chk(to, two, 1, room, format, list)), SAME(text(to)), va_end(list);
  va_start(list, format), SAME(__vsprintf_chk(to, 1, room, format, list)), SAME(text(to)), va_end(list);
  va_start(list, format), MAY(__vfprintf_chk(stdout, 1, format, list)), va_end(list);
}

int main(void) {
  WRITES(__memset_chk(to, 'a', two, room)), WRITES(__memcpy_chk(to, "bc", two, room)), WRITES(__memmove_chk(to + 1, to, two, room));
  WRITES(__strcpy_chk(to, "d", room)), WRITES(__stpcpy_chk(to, "ef", room)), WRITES(__strcat_chk(to, "g", room));
  WRITES(__strncat_chk(to, "hij", two, room)), WRITES(__strncpy_chk(to, "k", two, room));
  SAME(__snprintf_chk(to, two, 1, room, "%d", 123)), SAME(text(to)), SAME(__sprintf_chk(to, 1, room, "%d", 456)), SAME(text(to)), lists("%d", 789);
  MAY(__printf_chk(1, "%d", 1)), MAY(__fprintf_chk(stdout, 1, "%d", 22));
  MAY(!__fgets_chk(to, room, 4, stdin)), MAY(__fread_chk(to, room, two, two, stdin)), MAY(__read_chk(0, to, two, room));
}
