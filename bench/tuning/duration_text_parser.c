// Parsing durations such as "1h30m" into seconds, against wide arithmetic. Overflow in the unit's
// multiplication is detected by the product getting smaller, which misses some wrap-arounds.
// expect: failed
// large: -DSIZE=160
#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 16
#endif

char nondet_char(void);

static uint32_t unit_seconds(char c) {
  return c == 's' ? 1 : c == 'm' ? 60 : c == 'h' ? 3600 : c == 'd' ? 86400 : 0;
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool parse(const char *text, uint32_t *seconds) {
  uint32_t total = 0, number = 0, last_unit = UINT32_MAX;
  bool pending = false;
  for (; *text; text++) {
    if (is_digit(*text)) {
      uint32_t digit = (uint32_t)(*text - '0');
      if (number > (UINT32_MAX - digit) / 10) return false;
      number = number * 10 + digit;
      pending = true;
      continue;
    }
    uint32_t unit = unit_seconds(*text), part = number * unit;
    if (!pending || unit == 0 || unit >= last_unit) return false;
    if (part < number || total + part < total) return false;
    total += part;
    last_unit = unit;
    number = 0;
    pending = false;
  }
  *seconds = total;
  return !pending;
}

static uint64_t wide_value(const char *text) {
  uint64_t total = 0, number = 0;
  for (; *text; text++) {
    if (is_digit(*text)) number = number * 10 + (uint64_t)(*text - '0');
    else total += number * unit_seconds(*text), number = 0;
  }
  return total;
}

int main(void) {
  char text[SIZE + 1] = {0};
  for (int i = 0; i < SIZE; i++) text[i] = nondet_char();
  uint32_t seconds;
  if (parse(text, &seconds)) assert(seconds == wide_value(text));
  return 0;
}
