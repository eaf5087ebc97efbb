// Simplifying an expression tree keeps its value. The rule that joins two constants treats
// (x - a) + b like (x + a) + b.
// expect: failed
// large: -DSIZE=30
#include <cassert>
#include <memory>
#include <utility>

#ifndef SIZE
#define SIZE 3
#endif

extern "C" unsigned char nondet_uchar();
extern "C" unsigned nondet_uint();
extern "C" bool nondet_bool();

struct Expr {
  enum Kind { Add, Subtract, Xor, Constant, Variable } kind;
  unsigned value;
  std::unique_ptr<Expr> left, right;
};
using Tree = std::unique_ptr<Expr>;

static Tree make(Expr::Kind kind, unsigned value, Tree left = nullptr, Tree right = nullptr) {
  return Tree(new Expr{kind, value, std::move(left), std::move(right)});
}

static unsigned evaluate(const Expr &e, unsigned x) {
  if (!e.left) return e.kind == Expr::Constant ? e.value : x;
  unsigned a = evaluate(*e.left, x), b = evaluate(*e.right, x);
  return e.kind == Expr::Add ? a + b : e.kind == Expr::Subtract ? a - b : a ^ b;
}

static Tree simplify(Tree e) {
  if (!e->left) return e;
  e->left = simplify(std::move(e->left));
  e->right = simplify(std::move(e->right));
  if (e->right->kind != Expr::Constant) return e;
  if (e->left->kind == Expr::Constant) return make(Expr::Constant, evaluate(*e, 0));
  if (e->right->value == 0) return std::move(e->left);
  bool additive = e->left->kind == Expr::Add || e->left->kind == Expr::Subtract;
  if (e->kind == Expr::Add && additive && e->left->right->kind == Expr::Constant) {
    e->left->right->value += e->right->value;
    return std::move(e->left);
  }
  return e;
}

static Tree any_leaf() { return nondet_bool() ? make(Expr::Constant, nondet_uint()) : make(Expr::Variable, 0); }

int main() {
  Tree tree = any_leaf();
  for (int i = 0; i < SIZE; i++) {
    auto kind = static_cast<Expr::Kind>(nondet_uchar() % 3);
    Tree other = any_leaf();
    if (nondet_bool()) std::swap(tree, other);
    tree = make(kind, 0, std::move(tree), std::move(other));
  }
  unsigned x = nondet_uint(), before = evaluate(*tree, x);
  assert(evaluate(*simplify(std::move(tree)), x) == before);
}
