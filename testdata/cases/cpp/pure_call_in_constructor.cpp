// A constructor reaches a pure virtual function.
// expect: failed bad-call

struct base {
  base() { start(); }
  void start() { run(); }
  virtual void run() = 0;
};

struct derived : base {
  void run() override {}
};

int main() { derived d; }
