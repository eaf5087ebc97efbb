#include <bits/cupel.h>
