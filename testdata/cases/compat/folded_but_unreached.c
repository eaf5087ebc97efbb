// expect: verified
static int whole = 1.5, never;

int main(void) {
  if (never == 1)
    whole = 1e20;
  if (never == 2)
    whole = -1 << whole;
  if (never == 3)
    whole = 1 << 31;
}
