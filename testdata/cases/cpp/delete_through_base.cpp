// The base class has no virtual destructor.
// expect: failed bad-free

struct shape { int sides; };
struct square : shape { int length; };

int main() { delete static_cast<shape *>(new square); }
