#include "compare.h"
#include <chrono>
#include <functional>
#include <ios>
#include <list>
#include <map>
#include <memory>
#include <memory_resource>
#include <new>
#include <random>
#include <stdexcept>
#include <string>
#include <system_error>
#include <typeinfo>
#include <unordered_set>
#include <vector>

using namespace std;

static uint64_t shape(const _Rb_tree_node_base *node) { return node ? (shape(node->_M_left) * 31 + node->_M_color + 1) * 33 + shape(node->_M_right) : 0; }

template <class Container> static uint64_t order(const Container &container) {
  uint64_t sum = 0;
  for (int n : container)
    sum = sum * 131 + n;
  return sum;
}

static void containers() {
  map<int, int> tree;
  unordered_set<int> table, sparse;
  sparse.max_load_factor(0.3f);
  for (unsigned step = 0, n = 1; step < 300; step++) {
    n = n * 1103515245 + 12345;
    int key = (n >> 16) % 60;
    if (!tree.erase(key))
      tree[key] = step;
    SAME(shape(tree.end()._M_node->_M_parent)), SAME(tree.empty() ? 0 : tree.begin()->first * 100 + tree.rbegin()->first);
    table.insert(n >> 20), sparse.insert(key), SAME(table.bucket_count()), SAME(sparse.bucket_count());
  }
  for (auto it = tree.cend(); it != tree.cbegin();)
    SAME((--it)->first), SAME(next(it) == tree.cend());
  table.reserve(1000), SAME(order(table)), SAME(order(sparse));
  for (size_t size = 0; size < 20; size++)
    SAME(hash<string>()(string("the quick brown fox\xff", size + 1)));
  list<int> a = {3, 1, 2}, b = {9, 8}, empty;
  a.splice(next(a.begin()), b, b.begin()), a.reverse(), a.swap(b), empty.swap(a), b.sort(), b.pop_front(), SAME(order(a)), SAME(order(b)), SAME(order(empty));
}

struct Top { int top = 1; virtual ~Top() {} };
struct Left : virtual Top {};
struct Right : virtual Top {};
struct Diamond : Left, Right {};
struct One : Top {};
struct Two : Top {};
struct Twice : One, Two {};
struct Shy : private Left, Two {};

template <class To, class From> static void casts(From *from) {
  auto *to = dynamic_cast<To *>(from);
  SAME(to ? (char *)to - (char *)from : -1);
}

template <class From> static void casts_from(From *from) {
  casts<Left>(from), casts<Right>(from), casts<Diamond>(from), casts<One>(from), casts<Two>(from), casts<Twice>(from), casts<Shy>(from), SAME(text(typeid(*from).name()));
}

template <class Handler, class Thrown> static void catches(Thrown thrown) {
  try {
    throw thrown;
  } catch (Handler) {
    SAME(1);
  } catch (...) {
    SAME(0);
  }
}

template <class Thrown> static void throws(Thrown t) {
  catches<int>(t), catches<long>(t), catches<Top &>(t), catches<Left &>(t), catches<Two>(t), catches<void *>(t), catches<const void *>(t), catches<Top *>(t);
  catches<const Right *>(t), catches<char *>(t), catches<const char **>(t), catches<const char *const *>(t), catches<void (*)()>(t), catches<const int Top::*>(t);
}

static void says(function<void()> action) {
  try {
    action();
  } catch (const exception &error) {
    SAME(text(error.what())), SAME(text(typeid(error).name()));
  }
}

struct Noisy {
  int id;
  ~Noisy() { SAME(id), SAME(uncaught_exceptions()); }
};

static void quiet() noexcept {}

static void exceptions() {
  Diamond diamond;
  Twice twice;
  Shy shy;
  casts_from<Top>(&diamond), casts_from<Right>(&diamond), casts_from<Top>((One *)&twice), casts_from<Top>((Two *)&twice), casts_from((Left *)&shy), casts_from<Two>(&shy);
  throws(1), throws(diamond), throws(twice), throws(shy), throws(&diamond), throws(&twice), throws((Diamond *)nullptr), throws(nullptr);
  throws("text"), throws((char **)nullptr), throws(quiet), throws(&Top::top);
  says([] { (void)vector<int>(2).at(70); }), says([] { string("a").insert(5, "b"); }), says([] { vector<int>().reserve(-1); }), says([] { stoi("x"); });
  says([] { function<void()>()(); }), says([] { shared_ptr<int>(weak_ptr<int>()); }), says([] { throw exception(); }), says([] { throw bad_alloc(); });
  says([&] { (void)dynamic_cast<One &>((Top &)diamond); }), says([] { Top *none = nullptr; (void)typeid(*none); });
  says([] { domain_error a("a"), b(string("b")); a = b; throw a; }), says([] { throw overflow_error("c"); });
  says([] { throw system_error(1, iostream_category(), "d"); });
  SAME(error_code(EIO, system_category()) == errc::io_error), SAME(text(generic_category().name()));
  exception_ptr kept;
  try {
    Noisy local{1};
    try {
      throw Noisy{2};
    } catch (Noisy &first) {
      try {
        throw;
      } catch (Noisy &again) {
        SAME(&first == &again), kept = current_exception();
      }
      throw_with_nested(logic_error("outer"));
    }
  } catch (const nested_exception &outer) {
    SAME(outer.nested_ptr() == kept);
  }
  try {
    rethrow_exception(kept);
  } catch (Noisy &caught) {
    kept = make_exception_ptr(3), SAME(caught.id);
  }
}

struct alignas(64) Aligned {};

static int once(int n) {
  static Noisy value{n < 0 ? throw n : n};
  return value.id;
}

static Noisy global{9};

int main() {
  containers(), exceptions();
  catches<int>(0);
  try {
    once(-1);
  } catch (int) {
    SAME(once(4)), SAME(once(5));
  }
  char room[32];
  pmr::monotonic_buffer_resource arena(room, sizeof room), dry(pmr::null_memory_resource());
  pmr::vector<int> small({1, 2}, &arena), large(100, &arena), plain(3);
  SAME(uintptr_t(small.data()) - uintptr_t(room) < sizeof room), SAME(order(large)), SAME(pmr::set_default_resource(nullptr) == pmr::new_delete_resource());
  says([&] { (void)dry.allocate(1); });
  auto *aligned = new Aligned[2];
  int *maybe = new (nothrow) int;
  SAME(uintptr_t(aligned) % 64), MAY(!maybe), SAME(!set_new_handler(quiet)), SAME(get_new_handler() == quiet), SAME((set_terminate(quiet), get_terminate() == quiet));
  delete[] aligned, delete maybe;
  MAY(chrono::steady_clock::now().time_since_epoch().count()), MAY(chrono::system_clock::now().time_since_epoch().count()), MAY(random_device()());
}
