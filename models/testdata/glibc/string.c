#include "compare.h"
#include <ctype.h>
#include <locale.h>
#include <stdlib.h>
#include <strings.h>
#include <wchar.h>
#include <wctype.h>

static const char *const words[] = {"", "a", "ab", "Ab", "abcabd", "abd", ",a,,b c,", ", ", "\xe9z"};
static const wchar_t *const wide[] = {L"", L"a", L"Ab", L"abcabd", L"abd", L",a,,b c,", L", "};

#define AT(found, start) ((found) ? (const char *)(found) - (const char *)(start) : -1)
#define WRITES(buffer, call) (memset(buffer, 1, sizeof buffer), memcpy(buffer, a, size_a), SAME(AT2(call, buffer)), SAME(digest(buffer, sizeof buffer)))
#define AT2(call, start) ({ const void *found = call; AT(found, start); })

static void narrow(const char *a, const char *b) {
  size_t size_a = strlen(a) + 1, common = strnlen(b, size_a - 1);
  char to[24], *rest;
  SAME(size_a), SAME(common), SAME(SIGN(strcmp(a, b))), SAME(SIGN(strcoll(a, b))), SAME(SIGN(strncmp(a, b, 2)));
  SAME(SIGN(strcasecmp(a, b))), SAME(SIGN(strncasecmp(a, b, 2))), SAME(SIGN(memcmp(a, b, common))), SAME(!bcmp(a, b, common));
  SAME(AT2(strchr(a, *b), a)), SAME(AT2(strrchr(a, *b), a)), SAME(AT2(index(a, *b), a)), SAME(AT2(rindex(a, *b), a));
  SAME(AT2(strchrnul(a, *b), a)), SAME(AT2(memchr(a, *b, size_a), a)), SAME(AT2(memrchr(a, *b, size_a), a));
  SAME(AT2(strstr(a, b), a)), SAME(AT2(strcasestr(a, b), a)), SAME(AT2(memmem(a, size_a, b, common), a));
  SAME(strspn(a, b)), SAME(strcspn(a, b)), SAME(AT2(strpbrk(a, b), a));
  WRITES(to, strcpy(to, b)), WRITES(to, stpcpy(to, b)), WRITES(to, strncpy(to, b, 3)), WRITES(to, stpncpy(to, b, 3));
  WRITES(to, strcat(to, b)), WRITES(to, strncat(to, b, 2)), WRITES(to, memcpy(to, b, common)), WRITES(to, mempcpy(to, b, common));
  WRITES(to, memmove(to + 1, to, common)), WRITES(to, memset(to, 'x', common)), WRITES(to, memccpy(to, b, 'b', common));
  WRITES(to, (bcopy(to, to + 1, common), bzero(to, 1), explicit_bzero(to + 9, 2), to + strxfrm(to + 12, b, 12)));
  WRITES(to, strtok(to, b)), SAME(text(strtok(NULL, b))), SAME(text(strtok(NULL, b)));
  WRITES(to, strtok_r(to, b, &rest)), SAME(text(strtok_r(NULL, b, &rest)));
  WRITES(to, (rest = to, strsep(&rest, b))), SAME(text(strsep(&rest, b))), SAME(text(rest));
}

static void broad(const wchar_t *a, const wchar_t *b) {
  size_t size_a = (wcslen(a) + 1) * sizeof *a, common = wcsnlen(b, wcslen(a));
  wchar_t to[18], *rest;
  SAME(size_a), SAME(common), SAME(SIGN(wcscmp(a, b))), SAME(SIGN(wcscoll(a, b))), SAME(SIGN(wcsncmp(a, b, 2)));
  SAME(SIGN(wcscasecmp(a, b))), SAME(SIGN(wmemcmp(a, b, common))), SAME(wcsspn(a, b)), SAME(wcscspn(a, b));
  SAME(AT2(wcschr(a, *b), a)), SAME(AT2(wcsrchr(a, *b), a)), SAME(AT2(wmemchr(a, *b, common), a)), SAME(AT2(wcsstr(a, b), a)), SAME(AT2(wcspbrk(a, b), a));
  WRITES(to, wcscpy(to, b)), WRITES(to, wcsncpy(to, b, 3)), WRITES(to, wcscat(to, b)), WRITES(to, wcsncat(to, b, 2));
  WRITES(to, wmemcpy(to, b, common)), WRITES(to, wmemmove(to + 1, to, common)), WRITES(to, wmemset(to, 'x', common));
  WRITES(to, wcstok(to, b, &rest));
}

#define CLASS(name) SAME((is##name)(c)), SAME(is##name(c)), SAME(!isw##name(c))

static void characters(void) {
  for (int c = EOF; c < 256; c++) {
    CLASS(alnum), CLASS(alpha), CLASS(blank), CLASS(cntrl), CLASS(digit), CLASS(graph);
    CLASS(lower), CLASS(print), CLASS(punct), CLASS(space), CLASS(upper), CLASS(xdigit);
    SAME(tolower(c)), SAME(toupper(c)), SAME(towlower(c)), SAME(towupper(c)), SAME((isascii)(c)), SAME((toascii)(c));
    SAME((*__ctype_b_loc())[c]), SAME((*__ctype_tolower_loc())[c]), SAME((*__ctype_toupper_loc())[c]);
    SAME(ffs(c)), SAME(ffsl(c * 0x100000L)), SAME(ffsll(c * 0x10000000000));
  }
}

static void multibyte(void) {
  wchar_t to[4] = {1, 1, 1, 1};
  char back[4] = {1, 1, 1, 1};
  mbstate_t state = {0};
  SAME(text(setlocale(LC_ALL, "C"))), SAME(text(localeconv()->decimal_point)), SAME(localeconv()->int_n_sign_posn), SAME(MB_CUR_MAX);
  SAME(btowc('a')), SAME(btowc(EOF)), SAME(wctob('a')), SAME(wctob(WEOF)), SAME(mbsinit(&state));
  SAME(mbrtowc(to, "ab", 2, &state)), SAME(*to), SAME(mbrtowc(to, "ab", 0, &state)), SAME(mbrlen("", 1, &state)), SAME(mblen("ab", 2));
  SAME(mbtowc(to, "z", 1)), SAME(*to), SAME(wctomb(back, 'y')), SAME(wcrtomb(back + 1, 'x', &state)), SAME(digest(back, 4));
  SAME(mbstowcs(NULL, "hello", 0)), SAME(mbstowcs(to, "hello", 3)), SAME(mbstowcs(to, "h", 3)), SAME(digest(to, sizeof to));
  SAME(wcstombs(NULL, L"hello", 0)), SAME(wcstombs(back, L"hello", 3)), SAME(wcstombs(back, L"i", 3)), SAME(digest(back, 4));
}

int main(void) {
  EACH(i, words) EACH(j, words) narrow(words[i], words[j]);
  EACH(i, wide) EACH(j, wide) broad(wide[i], wide[j]);
  characters();
  multibyte();
  char *whole = strdup("abc"), *part = strndup("abc", 2);
  wchar_t *twin = wcsdup(L"abc");
  MAY(whole && part && twin), SAME(text(whole)), SAME(text(part)), SAME(digest(twin, sizeof L"abc"));
  free(whole), free(part), free(twin);
}
