#ifndef CUPEL_STRING_H
#define CUPEL_STRING_H
#include <bits/cupel.h>
__BEGIN_DECLS

#include <strings.h>

void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t), *memset(void *, int, size_t);
void *memchr(const void *, int, size_t), *memccpy(void *, const void *, int, size_t);
int memcmp(const void *, const void *, size_t), strcmp(const char *, const char *), strncmp(const char *, const char *, size_t);
int strcoll(const char *, const char *);
size_t strlen(const char *), strnlen(const char *, size_t), strspn(const char *, const char *), strcspn(const char *, const char *);
size_t strlcpy(char *, const char *, size_t), strlcat(char *, const char *, size_t), strxfrm(char *, const char *, size_t);
char *strcpy(char *, const char *), *strncpy(char *, const char *, size_t), *stpcpy(char *, const char *);
char *strcat(char *, const char *), *strncat(char *, const char *, size_t), *strdup(const char *), *strndup(const char *, size_t);
char *strchr(const char *, int), *strrchr(const char *, int), *strstr(const char *, const char *), *strpbrk(const char *, const char *);
char *strtok(char *, const char *), *strtok_r(char *, const char *, char **), *strsep(char **, const char *), *strerror(int);

__END_DECLS
#endif
