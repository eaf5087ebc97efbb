#include <memory>
#include <stdexcept>
#include <vector>

namespace shapes {
struct Shape {
  virtual ~Shape() = default;
  virtual double area() const = 0;
};

struct Square : Shape {
  double side;
  explicit Square(double s) : side(s) {
    if (s < 0) throw std::invalid_argument("side");
  }
  double area() const override { return side * side; }
};
}

std::vector<int> sides{1, 2, 3};

double total(bool rounded) noexcept {
  double sum = 0;
  try {
    for (int side : sides) sum += std::unique_ptr<shapes::Shape>(new shapes::Square(side))->area();
  } catch (const std::logic_error &) {
    return -1;
  } catch (...) {
    throw;
  }
  return rounded ? long(sum) : sum;
}
