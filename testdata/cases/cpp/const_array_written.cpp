// expect: failed read-only
int main() {
  const int limits[2] = {1, 2};
  const_cast<int *>(limits)[1] = 3;
}
