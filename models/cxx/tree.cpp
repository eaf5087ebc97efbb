// The red-black tree under std::map and std::set. Its header node is red, its parent is the root,
// and its children are the first and last nodes.
#include <cupel_model.h>

MODEL_LIST(std::_Rb_tree_increment, std::_Rb_tree_decrement, std::_Rb_tree_insert_and_rebalance, std::_Rb_tree_rebalance_for_erase)

namespace std {
struct _Rb_tree_node_base {
  enum Colour { RED, BLACK } colour;
  _Rb_tree_node_base *parent, *child[2];
};
} // namespace std

namespace {

using Node = std::_Rb_tree_node_base;
constexpr auto RED = Node::RED, BLACK = Node::BLACK;
enum { LEFT, RIGHT };

bool is_red(const Node *node) { return node && node->colour == RED; }

bool is_header(const Node *node) {
  const Node *parent = node->parent;
  return (node->colour == RED) & (!parent || parent->parent == node);
}

int side_of(const Node *node) { return node == node->parent->child[RIGHT]; }

Node *furthest(Node *node, int side) {
  while (node->child[side])
    node = node->child[side];
  return node;
}

Node *neighbour(const Node *node, int side) {
  if (is_header(node)) {
    REQUIRE(side == LEFT && node->parent, "an iterator is moved past an end of its map or set");
    return node->child[RIGHT];
  }
  if (node->child[side])
    return furthest(node->child[side], !side);
  while (node->parent->parent != node && node == node->parent->child[side])
    node = node->parent;
  REQUIRE(side == RIGHT || node->parent->parent != node, "an iterator is moved before the start of its map or set");
  return node->parent;
}

void replace(Node *old, Node *next, Node &header) {
  (old == header.parent ? header.parent : old->parent->child[side_of(old)]) = next;
  if (next)
    next->parent = old->parent;
}

void adopt(Node *parent, int side, Node *child) {
  parent->child[side] = child;
  if (child)
    child->parent = parent;
}

// Moves a node down to the given side.
void rotate(Node *node, int side, Node &header) {
  Node *riser = node->child[!side];
  adopt(node, !side, riser->child[side]);
  replace(node, riser, header);
  adopt(riser, side, node);
}

// The subtree at a side of the parent has one black node too few.
void restore_black(Node *node, Node *parent, Node &header) {
  while (node != header.parent && !is_red(node)) {
    int side = node != parent->child[LEFT];
    if (is_red(parent->child[!side])) {
      parent->child[!side]->colour = BLACK, parent->colour = RED;
      rotate(parent, side, header);
    }
    Node *sibling = parent->child[!side];
    if (!is_red(sibling->child[LEFT]) && !is_red(sibling->child[RIGHT])) {
      sibling->colour = RED, node = parent, parent = node->parent;
      continue;
    }
    if (!is_red(sibling->child[!side])) {
      sibling->colour = RED;
      rotate(sibling, !side, header);
      sibling = parent->child[!side];
    }
    sibling->colour = parent->colour, parent->colour = sibling->child[!side]->colour = BLACK;
    rotate(parent, side, header);
    break;
  }
  if (node)
    node->colour = BLACK;
}

} // namespace

namespace std {

Node *_Rb_tree_increment(Node *node) noexcept { return neighbour(node, RIGHT); }
Node *_Rb_tree_decrement(Node *node) noexcept { return neighbour(node, LEFT); }
const Node *_Rb_tree_increment(const Node *node) noexcept { return neighbour(node, RIGHT); }
const Node *_Rb_tree_decrement(const Node *node) noexcept { return neighbour(node, LEFT); }

void _Rb_tree_insert_and_rebalance(bool on_left, Node *node, Node *parent, Node &header) noexcept {
  *node = {RED, parent};
  if (parent == &header) {
    header.parent = header.child[LEFT] = header.child[RIGHT] = node;
  } else {
    parent->child[!on_left] = node;
    if (parent == header.child[!on_left])
      header.child[!on_left] = node;
  }
  while (node != header.parent && is_red(node->parent)) {
    Node *grandparent = node->parent->parent;
    int side = side_of(node->parent);
    grandparent->colour = RED;
    if (is_red(grandparent->child[!side])) {
      grandparent->child[LEFT]->colour = grandparent->child[RIGHT]->colour = BLACK;
      node = grandparent;
      continue;
    }
    if (side_of(node) != side)
      rotate(node->parent, side, header);
    grandparent->child[side]->colour = BLACK;
    rotate(grandparent, !side, header);
    break;
  }
  header.parent->colour = BLACK;
}

Node *_Rb_tree_rebalance_for_erase(Node *node, Node &header) noexcept {
  REQUIRE(node != &header, "the end of a map or set is erased");
  Node *orphan, *parent = node->parent;
  Node::Colour lost = node->colour;
  if (node->child[LEFT] && node->child[RIGHT]) {
    Node *heir = parent = furthest(node->child[RIGHT], LEFT);
    orphan = heir->child[RIGHT], lost = heir->colour, heir->colour = node->colour;
    if (heir->parent != node) {
      adopt(parent = heir->parent, LEFT, orphan);
      adopt(heir, RIGHT, node->child[RIGHT]);
    }
    adopt(heir, LEFT, node->child[LEFT]);
    replace(node, heir, header);
  } else {
    orphan = node->child[LEFT] ? node->child[LEFT] : node->child[RIGHT];
    replace(node, orphan, header);
    for (int side = LEFT; side <= RIGHT; side++)
      if (header.child[side] == node)
        header.child[side] = orphan ? furthest(orphan, side) : parent;
  }
  if (lost == BLACK)
    restore_black(orphan, parent, header);
  return node;
}

} // namespace std

MODEL void __cupel_check_tree_iterator(const Node *const *iterator) {
  REQUIRE(!is_header(*iterator), "the end of a map or set is dereferenced");
}
