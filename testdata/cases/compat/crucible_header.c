// expect: failed assertion
#include <crucible.h>
#include <string.h>

int main(void) {
  uint8_t most = crucible_uint8_t("most");
  assuming(most >= 3);
  check(strlen(crucible_string("name", 4)) <= most);
}
