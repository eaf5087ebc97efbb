#ifndef CUPEL_STDIO_H
#define CUPEL_STDIO_H
#include <bits/cupel.h>
__BEGIN_DECLS

typedef struct __stream FILE;
typedef struct { long __offset; long long __state; } fpos_t;
extern FILE *stdin, *stdout, *stderr;

#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

FILE *fopen(const char *, const char *), *freopen(const char *, const char *, FILE *), *fdopen(int, const char *), *tmpfile(void);
int fclose(FILE *), fflush(FILE *), feof(FILE *), ferror(FILE *), fileno(FILE *);
int remove(const char *), rename(const char *, const char *), setvbuf(FILE *, char *, int, size_t);
void clearerr(FILE *), rewind(FILE *), setbuf(FILE *, char *), perror(const char *);
int fseek(FILE *, long, int), fgetpos(FILE *, fpos_t *), fsetpos(FILE *, const fpos_t *);
long ftell(FILE *);

int fgetc(FILE *), getc(FILE *), getchar(void), ungetc(int, FILE *);
int fputc(int, FILE *), putc(int, FILE *), putchar(int), fputs(const char *, FILE *), puts(const char *);
char *fgets(char *, int, FILE *);
size_t fread(void *, size_t, size_t, FILE *), fwrite(const void *, size_t, size_t, FILE *);
ssize_t getline(char **, size_t *, FILE *), getdelim(char **, size_t *, int, FILE *);

int printf(const char *, ...), vprintf(const char *, __va_arguments);
int fprintf(FILE *, const char *, ...), vfprintf(FILE *, const char *, __va_arguments);
int sprintf(char *, const char *, ...), vsprintf(char *, const char *, __va_arguments);
int snprintf(char *, size_t, const char *, ...), vsnprintf(char *, size_t, const char *, __va_arguments);
int asprintf(char **, const char *, ...), vasprintf(char **, const char *, __va_arguments);
int scanf(const char *, ...), vscanf(const char *, __va_arguments);
int fscanf(FILE *, const char *, ...), vfscanf(FILE *, const char *, __va_arguments);
int sscanf(const char *, const char *, ...), vsscanf(const char *, const char *, __va_arguments);

__END_DECLS
#endif
