// main reads an argument that may not be there.
// expect: failed null
int main(int argc, char **argv) { return argv[1][0] == '-'; }
