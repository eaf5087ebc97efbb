/* Streams. Input is arbitrary, output goes nowhere, and either may fail. A file does not remember what was written to it. */
#include <cupel_stdio.h>

static FILE standard[] = {{.reads = true}, {.writes = true, .descriptor = 1}, {.writes = true, .descriptor = 2}};

MODEL FILE *stdin = &standard[0];
MODEL FILE *stdout = &standard[1];
MODEL FILE *stderr = &standard[2];
MODEL_ALIAS(stdin, __stdinp)
MODEL_ALIAS(stdout, __stdoutp)
MODEL_ALIAS(stderr, __stderrp)

/* A standard stream outlives fclose, and then neither reads nor writes. */
static void use(FILE *stream) {
  __cupel_synchronised(stream);
  if (!(stream->reads | stream->writes))
    __cupel_fail("dangling", "the stream has been closed");
}

MODEL bool __cupel_write_fails(FILE *stream) {
  use(stream);
  bool fails = (__cupel_output_can_fail() && __cupel_call_fails("the write fails")) | !stream->writes;
  stream->failed |= fails;
  return fails;
}

MODEL bool __cupel_read_fails(FILE *stream) {
  use(stream);
  bool fails = __cupel_call_fails("the read fails") | !stream->reads;
  stream->failed |= fails;
  stream->at_end |= !fails & __cupel_rarely("the input ends");
  return fails | stream->at_end;
}

static FILE *set_mode(FILE *stream, const char *mode, int descriptor) {
  REQUIRE((*mode == 'r') | (*mode == 'w') | (*mode == 'a'), "the mode does not start with r, w or a");
  bool both = strchr(mode, '+');
  *stream = (FILE){.reads = both | (*mode == 'r'), .writes = both | (*mode != 'r'), .descriptor = descriptor};
  return stream;
}

MODEL FILE *fdopen(int descriptor, const char *mode) {
  FILE *stream = set_mode(__cupel_allocate(sizeof(FILE), MALLOC_ALIGNMENT, FAMILY_LIBRARY), mode, descriptor);
  return __cupel_call_fails("the file cannot be opened") ? NULL : stream;
}

static int any_descriptor(void) { return __cupel_hidden() & INT_MAX; }

MODEL FILE *fopen(const char *path, const char *mode) { return strlen(path), fdopen(any_descriptor(), mode); }
MODEL FILE *tmpfile(void) { return fdopen(any_descriptor(), "w+"); }
MODEL_ALIAS(fopen, fopen64, popen)
MODEL_ALIAS(tmpfile, tmpfile64)

MODEL FILE *freopen(const char *path, const char *mode, FILE *stream) {
  if (path)
    strlen(path);
  set_mode(stream, mode, stream->descriptor);
  return __cupel_call_fails("the file cannot be opened") ? NULL : stream;
}

MODEL int fclose(FILE *stream) {
  use(stream);
  if (stream == &standard[0] || stream == &standard[1] || stream == &standard[2])
    stream->reads = stream->writes = false;
  else
    __cupel_release(stream, FAMILY_LIBRARY);
  return -__cupel_call_fails("fclose fails");
}

MODEL int pclose(FILE *stream) { return fclose(stream) | any_int(0, 0xffff, "the command's status"); }

MODEL int feof(FILE *stream) { return stream->at_end; }
MODEL int ferror(FILE *stream) { return stream->failed; }
MODEL void clearerr(FILE *stream) { stream->at_end = stream->failed = false; }
MODEL int fileno(FILE *stream) { return stream->descriptor; }
MODEL int setvbuf(FILE *stream, char *buffer, int mode, size_t size) {
  return use(stream), __cupel_writable(buffer, buffer ? size : 0), -__cupel_call_fails("setvbuf fails");
}
MODEL void setbuf(FILE *stream, char *buffer) { use(stream); }
MODEL void flockfile(FILE *stream) { use(stream); }
MODEL_ALIAS(flockfile, funlockfile, setlinebuf)

MODEL int fflush(FILE *stream) {
  bool fails = __cupel_output_can_fail() && __cupel_call_fails("fflush fails");
  if (stream)
    stream->failed |= fails;
  return -fails;
}

MODEL int fseek(FILE *stream, long offset, int whence) {
  use(stream);
  if (__cupel_call_fails("fseek fails"))
    return -1;
  stream->at_end = false, stream->pushed_count = 0;
  return 0;
}

MODEL long ftell(FILE *stream) { return use(stream), __cupel_call_fails("ftell fails") ? -1 : any_size(0, LONG_MAX, "ftell()"); }
MODEL void rewind(FILE *stream) { fseek(stream, 0, 0), stream->failed = false; }
MODEL int fgetpos(FILE *stream, long *position) { return (*position = ftell(stream)) < 0; }
MODEL int fsetpos(FILE *stream, const long *position) { return fseek(stream, *position, 0); }
MODEL int fseeko64(FILE *stream, int64_t offset, int whence) { return fseek(stream, offset, whence); }
MODEL int64_t ftello64(FILE *stream) { return ftell(stream) < 0 ? -1 : __cupel_hidden() & INT64_MAX; }
MODEL_ALIAS(fseek, fseeko)
MODEL_ALIAS(ftell, ftello)
MODEL_ALIAS(fgetpos, fgetpos64)
MODEL_ALIAS(fsetpos, fsetpos64)
MODEL_ALIAS(freopen, freopen64)

MODEL int fputc(int c, FILE *stream) { return (unsigned char)c | -__cupel_write_fails(stream); }
MODEL int putchar(int c) { return fputc(c, stdout); }
MODEL int fputs(const char *s, FILE *stream) { return strlen(s), (__cupel_hidden() & INT_MAX) | -__cupel_write_fails(stream); }
MODEL int puts(const char *s) { return fputs(s, stdout); }
MODEL_ALIAS(fputc, putc, putc_unlocked, fputc_unlocked, _IO_putc)
MODEL_ALIAS(putchar, putchar_unlocked)

MODEL void perror(const char *s) {
  if (s)
    strlen(s);
}

static size_t total(size_t size, size_t count) {
  size_t bytes;
  __cupel_check(!__builtin_mul_overflow(size, count, &bytes), "bounds", "the size times the count is more than any array holds");
  return bytes;
}

MODEL size_t fwrite(const void *bytes, size_t size, size_t count, FILE *stream) {
  __cupel_readable(bytes, total(size, count));
  if (size == 0 || count == 0)
    return use(stream), 0;
  return __cupel_write_fails(stream) ? any_size(0, count - 1, "fwrite()") : count;
}

MODEL int ungetc(int c, FILE *stream) {
  if (c == EOF || (stream->pushed_count > 0 && __cupel_rarely("a second ungetc fails")))
    return EOF;
  if (stream->pushed_count == MOST_PUSHED)
    __cupel_unmodelled("pushing back so many characters");
  stream->at_end = false;
  return stream->pushed[stream->pushed_count++] = c;
}

MODEL int fgetc(FILE *stream) {
  if (stream->pushed_count > 0)
    return stream->pushed[--stream->pushed_count];
  return __cupel_any_uchar("the character read") | -__cupel_read_fails(stream);
}

MODEL int getchar(void) { return fgetc(stdin); }
MODEL_ALIAS(fgetc, getc, getc_unlocked, fgetc_unlocked, _IO_getc)
MODEL_ALIAS(getchar, getchar_unlocked)

/* Makes what was read start with what was pushed back. */
static void take_pushed(FILE *stream, char *bytes, size_t size) {
  for (size_t i = 0; stream->pushed_count > 0 && i < size; i++)
    bytes[i] = fgetc(stream);
}

static bool is_exhausted(FILE *stream) { return stream->pushed_count == 0 && __cupel_read_fails(stream); }

/* A short count means the end of the input or an error, and leaves one element indeterminate. */
MODEL size_t fread(void *buffer, size_t size, size_t count, FILE *stream) {
  size_t capacity = total(size, count);
  if (capacity == 0)
    return use(stream), 0;
  bool was_open = stream->reads & !stream->at_end;
  size_t got = __cupel_read_fails(stream) ? any_size(0, (count - 1) * was_open, "fread()") : count;
  __cupel_receive(buffer, capacity, got * size, "the bytes read");
  take_pushed(stream, buffer, got * size);
  if (size > 1 && got < count && __cupel_rarely("part of an element is read"))
    __cupel_havoc((char *)buffer + got * size, size, "the part");
  return got;
}

/* A line ends at its first delimiter. Without one, it filled the buffer or the input ended. */
static void read_line(FILE *stream, char *line, size_t capacity, size_t length, char delimiter) {
  enum { CONSTRAINED = 1024 };
  if (__cupel_is_constant(capacity) && capacity <= CONSTRAINED) {
    char text[capacity];
    bool early = false;
    __cupel_havoc(text, capacity, "the line");
    take_pushed(stream, text, length);
    for (size_t i = 0; i + 1 < capacity; i++)
      early |= (i + 1 < length) & (text[i] == delimiter);
    __cupel_assume(!early);
    __builtin_memcpy(line, text, length);
  } else {
    __cupel_approximates("a long line, which may have a delimiter inside it");
    __cupel_havoc(line, length, "the line");
    take_pushed(stream, line, length);
  }
  stream->at_end |= (length < capacity) & (line[length - 1] != delimiter);
  line[length] = 0;
}

MODEL char *fgets(char *line, int size, FILE *stream) {
  if (size <= 0)
    return use(stream), NULL;
  __cupel_writable(line, size);
  if (size == 1)
    return use(stream), *line = 0, line;
  if (is_exhausted(stream))
    return NULL;
  read_line(stream, line, size - 1, any_size(1, size - 1, "the length of the line"), '\n');
  return line;
}

enum { LONGEST_LINE = 1 << 24 };

MODEL char *gets(char *line) {
  if (is_exhausted(stdin))
    return NULL;
  size_t length = any_size(0, LONGEST_LINE, "the length of the line");
  __cupel_havoc(line, length, "the line");
  line[length] = 0;
  return line;
}

/* As in glibc, there is a block to free even when nothing is read. */
MODEL ssize_t getdelim(char **line, size_t *size, int delimiter, FILE *stream) {
  size_t length = is_exhausted(stream) ? 0 : any_size(1, LONGEST_LINE, "the length of the line");
  if (!*line || *size <= length) {
    size_t wanted = length + 1 + (uint16_t)__cupel_hidden();
    char *grown = realloc(*line, wanted);
    if (!grown)
      return -1;
    *line = grown, *size = wanted;
  }
  if (length == 0)
    return -1;
  read_line(stream, *line, SIZE_MAX, length, delimiter);
  return length;
}

MODEL ssize_t getline(char **line, size_t *size, FILE *stream) { return getdelim(line, size, '\n', stream); }
MODEL_ALIAS(getdelim, __getdelim)
