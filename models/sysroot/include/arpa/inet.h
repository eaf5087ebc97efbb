#ifndef CUPEL_ARPA_INET_H
#define CUPEL_ARPA_INET_H
#include <bits/cupel.h>
__BEGIN_DECLS

#include <stdint.h>

uint16_t htons(uint16_t), ntohs(uint16_t);
uint32_t htonl(uint32_t), ntohl(uint32_t);

__END_DECLS
#endif
