// The ring of links under std::list. The links of elements are marked, which tells them from the list's own.
#include <cupel_model.h>

MODEL_LIST(std::__detail::_List_node_base)

namespace std::__detail {

struct _List_node_base {
  _List_node_base *next, *previous;

  static void swap(_List_node_base &, _List_node_base &) noexcept;
  void _M_transfer(_List_node_base *first, _List_node_base *last) noexcept;
  void _M_reverse() noexcept;
  void _M_hook(_List_node_base *position) noexcept;
  void _M_unhook() noexcept;
};

using Link = _List_node_base;

static void join(Link *before, Link *after) { before->next = after, after->previous = before; }

void Link::_M_hook(Link *position) noexcept { __cupel_mark(this), join(position->previous, this), join(this, position); }

void Link::_M_unhook() noexcept {
  REQUIRE(__cupel_may_be_marked(this), "the end of a list is erased");
  join(previous, next);
}

void Link::_M_transfer(Link *first, Link *last) noexcept {
  if (this == last || first == last)
    return;
  Link *final = last->previous;
  join(first->previous, last), join(previous, first), join(final, this);
}

void Link::_M_reverse() noexcept {
  Link *link = this;
  do {
    *link = {link->previous, link->next};
    link = link->previous;
  } while (link != this);
}

void Link::swap(Link &a, Link &b) noexcept {
  Link spare = {&spare, &spare};
  spare._M_transfer(a.next, &a), a._M_transfer(b.next, &b), b._M_transfer(spare.next, &spare);
}

} // namespace std::__detail

MODEL void __cupel_check_list_iterator(const void *const *iterator) {
  REQUIRE(__cupel_may_be_marked(*iterator), "the end of a list is dereferenced");
}
