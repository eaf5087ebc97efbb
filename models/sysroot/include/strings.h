#ifndef CUPEL_STRINGS_H
#define CUPEL_STRINGS_H
#include <bits/cupel.h>
__BEGIN_DECLS

int strcasecmp(const char *, const char *), strncasecmp(const char *, const char *, size_t);
int bcmp(const void *, const void *, size_t), ffs(int);
void bcopy(const void *, void *, size_t), bzero(void *, size_t);

__END_DECLS
#endif
