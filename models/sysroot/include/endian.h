#ifndef CUPEL_ENDIAN_H
#define CUPEL_ENDIAN_H
#include <bits/cupel.h>
__BEGIN_DECLS

#include <stdint.h>

#define __LITTLE_ENDIAN __ORDER_LITTLE_ENDIAN__
#define __BIG_ENDIAN __ORDER_BIG_ENDIAN__
#define __BYTE_ORDER __BYTE_ORDER__
#define LITTLE_ENDIAN __LITTLE_ENDIAN
#define BIG_ENDIAN __BIG_ENDIAN
#define BYTE_ORDER __BYTE_ORDER

#define __IN_ORDER(order, bits, x) (BYTE_ORDER == order ? (uint##bits##_t)(x) : __builtin_bswap##bits(x))
#define htobe16(x) __IN_ORDER(BIG_ENDIAN, 16, x)
#define htole16(x) __IN_ORDER(LITTLE_ENDIAN, 16, x)
#define be16toh htobe16
#define le16toh htole16
#define htobe32(x) __IN_ORDER(BIG_ENDIAN, 32, x)
#define htole32(x) __IN_ORDER(LITTLE_ENDIAN, 32, x)
#define be32toh htobe32
#define le32toh htole32
#define htobe64(x) __IN_ORDER(BIG_ENDIAN, 64, x)
#define htole64(x) __IN_ORDER(LITTLE_ENDIAN, 64, x)
#define be64toh htobe64
#define le64toh htole64

__END_DECLS
#endif
