// Destroying a thread that can still be joined terminates the program.
// expect: failed
#include <thread>

int main() { std::thread forgotten([] {}); }
