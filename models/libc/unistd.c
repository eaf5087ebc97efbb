/* File descriptors and sockets. Any call may fail, and a transfer may be short. */
#include <cupel_libc.h>

typedef uint32_t socklen_t;

static bool fails(int descriptor, const char *name) {
  bool failed = __cupel_call_fails(name);
  report(descriptor < 0, EBADF);
  return failed | (descriptor < 0);
}

static int status(int descriptor, const char *name) { return -fails(descriptor, name); }

static int new_descriptor(bool failed, const char *name) { return failed ? -1 : any_int(0, INT_MAX, name); }

MODEL int open(const char *path, int flags, ...) {
  strlen(path);
  return new_descriptor(__cupel_call_fails("open fails"), "open()");
}
MODEL_ALIAS(open, open64)

MODEL int creat(const char *path, unsigned mode) { return open(path, 0); }
MODEL_ALIAS(creat, creat64)
MODEL int close(int descriptor) { return status(descriptor, "close fails"); }
MODEL int fsync(int descriptor) { return status(descriptor, "fsync fails"); }
MODEL int dup(int descriptor) { return new_descriptor(fails(descriptor, "dup fails"), "dup()"); }
MODEL int dup2(int descriptor, int wanted) { return fails(descriptor | wanted, "dup2 fails") ? -1 : wanted; }
MODEL int isatty(int descriptor) { return !fails(descriptor, "it is not a terminal"); }

MODEL int64_t lseek64(int descriptor, int64_t offset, int whence) {
  return fails(descriptor, "lseek fails") ? -1 : whence == 0 ? offset : __cupel_any_longlong("lseek()") & INT64_MAX;
}

MODEL long lseek(int descriptor, long offset, int whence) {
  int64_t position = lseek64(descriptor, offset, whence);
  return position == (long)position ? position : -1;
}

MODEL int pipe(int *ends) {
  if (__cupel_call_fails("pipe fails"))
    return -1;
  ends[0] = any_int(0, INT_MAX, "the pipe's outlet"), ends[1] = any_int(0, INT_MAX, "the pipe's inlet");
  __cupel_assume(ends[0] != ends[1]);
  return 0;
}

MODEL ssize_t read(int descriptor, void *buffer, size_t capacity) {
  __cupel_writable(buffer, capacity);
  if (fails(descriptor, "the read fails"))
    return -1;
  size_t size = any_size(0, capacity, "the count of bytes read");
  __cupel_receive(buffer, capacity, size, "the bytes read");
  return size;
}

MODEL ssize_t write(int descriptor, const void *bytes, size_t size) {
  __cupel_readable(bytes, size);
  return fails(descriptor, "the write fails") ? -1 : any_size(0, size, "the count of bytes written");
}

MODEL ssize_t pread(int descriptor, void *buffer, size_t capacity, long offset) { return read(descriptor, buffer, capacity); }
MODEL ssize_t pwrite(int descriptor, const void *bytes, size_t size, long offset) { return write(descriptor, bytes, size); }
MODEL ssize_t pread64(int descriptor, void *buffer, size_t capacity, int64_t offset) { return read(descriptor, buffer, capacity); }
MODEL ssize_t pwrite64(int descriptor, const void *bytes, size_t size, int64_t offset) { return write(descriptor, bytes, size); }

MODEL int unlink(const char *path) {
  strlen(path);
  return -__cupel_call_fails("the file cannot be removed");
}
MODEL_ALIAS(unlink, remove, rmdir)

MODEL int access(const char *path, int mode) {
  strlen(path);
  return -__cupel_call_fails("access fails");
}

MODEL int rename(const char *from, const char *to) {
  strlen(from), strlen(to);
  return -__cupel_call_fails("rename fails");
}

MODEL unsigned sleep(unsigned seconds) { return __cupel_rarely("sleep is interrupted") ? any_size(0, seconds, "sleep()") : 0; }
MODEL int usleep(unsigned microseconds) { return -__cupel_call_fails("usleep fails"); }

MODEL int getpid(void) {
  static int id;
  return id ? id : (id = any_int(1, INT_MAX, "getpid()"));
}

MODEL int socket(int domain, int type, int protocol) { return new_descriptor(__cupel_call_fails("socket fails"), "socket()"); }
MODEL int listen(int descriptor, int backlog) { return status(descriptor, "listen fails"); }
MODEL int shutdown(int descriptor, int how) { return status(descriptor, "shutdown fails"); }

MODEL int bind(int descriptor, const void *address, socklen_t size) {
  __cupel_readable(address, size);
  return status(descriptor, "the address is refused");
}
MODEL_ALIAS(bind, connect)

/* The size that comes back is the address's own, which may be more than there was room for. */
static void receive_address(void *address, socklen_t *size) {
  enum { LARGEST = 128 };
  if (!address)
    return;
  size_t whole = any_size(0, LARGEST, "the size of the address");
  __cupel_receive(address, *size, smaller(*size, whole), "the address");
  *size = whole;
}

MODEL int getsockname(int descriptor, void *address, socklen_t *size) {
  if (fails(descriptor, "the socket call fails"))
    return -1;
  receive_address(address, size);
  return 0;
}
MODEL_ALIAS(getsockname, getpeername)

MODEL int accept(int descriptor, void *address, socklen_t *size) {
  return new_descriptor(getsockname(descriptor, address, size), "accept()");
}

MODEL int setsockopt(int descriptor, int level, int name, const void *value, socklen_t size) {
  __cupel_readable(value, size);
  return status(descriptor, "setsockopt fails");
}

MODEL int getsockopt(int descriptor, int level, int name, void *value, socklen_t *size) {
  if (fails(descriptor, "getsockopt fails"))
    return -1;
  __cupel_havoc(value, *size, "the option");
  *size = any_size(0, *size, "the size of the option");
  return 0;
}

MODEL ssize_t send(int descriptor, const void *bytes, size_t size, int flags) { return write(descriptor, bytes, size); }

MODEL ssize_t sendto(int descriptor, const void *bytes, size_t size, int flags, const void *address, socklen_t address_size) {
  __cupel_readable(address, address ? address_size : 0);
  return write(descriptor, bytes, size);
}

MODEL ssize_t recv(int descriptor, void *buffer, size_t capacity, int flags) {
  enum { MSG_TRUNC = 0x20 };
  ssize_t size = read(descriptor, buffer, capacity);
  return flags & MSG_TRUNC && (size_t)size == capacity ? any_size(size, INT_MAX, "the size of the datagram") : size;
}

MODEL ssize_t recvfrom(int descriptor, void *buffer, size_t capacity, int flags, void *address, socklen_t *address_size) {
  ssize_t size = recv(descriptor, buffer, capacity, flags);
  if (size >= 0)
    receive_address(address, address_size);
  return size;
}
