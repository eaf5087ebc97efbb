/* Byte order, and IPv4 addresses as text. */
#include <cupel_libc.h>

#ifdef __BIG_ENDIAN__
#define NETWORK(bits, n) n
#else
#define NETWORK(bits, n) __builtin_bswap##bits(n)
#endif

MODEL uint16_t htons(uint16_t n) { return NETWORK(16, n); }
MODEL uint32_t htonl(uint32_t n) { return NETWORK(32, n); }
MODEL_ALIAS(htons, ntohs)
MODEL_ALIAS(htonl, ntohl)

static void require_version_4(int family) {
  enum { AF_INET = 2 };
  if (family != AF_INET)
    __cupel_unmodelled("addresses other than IPv4 as text");
}

MODEL int inet_pton(int family, const char *text, void *address) {
  require_version_4(family);
  unsigned char parts[4];
  for (int i = 0; i < 4; i++) {
    int n = 0, digits = 0;
    for (; digits < 3 && is_digit(*text) && (digits == 0 || n != 0); digits++)
      n = 10 * n + *text++ - '0';
    if (digits == 0 || n > 255 || *text++ != (i < 3 ? '.' : 0))
      return 0;
    parts[i] = n;
  }
  __builtin_memcpy(address, parts, sizeof parts);
  return 1;
}

/* The old form has one to four parts, in any of C's bases. The last fills the bytes that are left. */
MODEL int inet_aton(const char *text, uint32_t *address) {
  uint32_t whole = 0;
  for (int shift = 24; is_digit(*text); shift -= 8, text++) {
    bool negative, overflows;
    uintmax_t n = __cupel_scan_integer(text, SIZE_MAX, 0, &negative, &overflows, &text);
    bool last = *text == 0 || is_space(*text);
    if (overflows || n >> (last ? shift + 8 : 8) != 0 || (!last && (*text != '.' || shift == 0)))
      break;
    whole |= n << (last ? 0 : shift);
    if (last) {
      if (address)
        *address = NETWORK(32, whole);
      return 1;
    }
  }
  return 0;
}

MODEL uint32_t inet_addr(const char *text) {
  uint32_t address;
  return inet_aton(text, &address) ? address : UINT32_MAX;
}

enum { LONGEST = sizeof "255.255.255.255" };

MODEL const char *inet_ntop(int family, const void *address, char *to, uint32_t size) {
  require_version_4(family);
  const unsigned char *parts = address;
  char text[LONGEST];
  size_t length = snprintf(text, sizeof text, "%d.%d.%d.%d", parts[0], parts[1], parts[2], parts[3]);
  if (length < size)
    return __builtin_memcpy(to, text, length + 1);
  errno = ENOSPC;
  return NULL;
}

struct in_addr {
  uint32_t s_addr;
};

MODEL const char *inet_ntoa(struct in_addr address) {
  static _Thread_local char text[LONGEST];
  return inet_ntop(2, &address, text, sizeof text);
}
