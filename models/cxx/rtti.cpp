// dynamic_cast, and the matching of handlers.
#include <cupel_rtti.h>

MODEL_LIST(__cxxabiv1, std::type_info, fundamental types)

using std::type_info;

type_info::~type_info() {}
type_info::Kind type_info::kind() const { return OTHER; }

// Each class's destructor makes the compiler emit its table. The first also makes it emit the
// information for int, void* and the like.
namespace __cxxabiv1 {

#define INFO(Name, Base, which, ...) \
  struct Name : Base { ~Name(); Kind kind() const { return which; } __VA_ARGS__ }; \
  Name::~Name() {}

struct base {
  const type_info *type;
  long offset_and_flags;
};

INFO(__fundamental_type_info, type_info, OTHER)
INFO(__array_type_info, type_info, OTHER)
INFO(__enum_type_info, type_info, OTHER)
INFO(__function_type_info, type_info, FUNCTION)
INFO(__class_type_info, type_info, CLASS)
INFO(__si_class_type_info, __class_type_info, ONE_BASE, const type_info *base;)
INFO(__vmi_class_type_info, __class_type_info, MANY_BASES, unsigned flags, count; struct base bases[];)
INFO(__pbase_type_info, type_info, OTHER, unsigned qualifiers; const type_info *pointee;)
INFO(__pointer_type_info, __pbase_type_info, POINTER)
INFO(__pointer_to_member_type_info, __pbase_type_info, MEMBER_POINTER, const type_info *owner;)

} // namespace __cxxabiv1

using namespace __cxxabiv1;

namespace {

bool same(const type_info *a, const type_info *b) { return a == b || a->name == b->name; }

// A subobject is told apart by its innermost virtual base and its offset in that, as a null pointer has no address.
struct Subobject {
  const type_info *type;
  char *address;
  bool is_public = true;
  const type_info *virtual_base = nullptr;
  long offset = 0;
};

template <class Visit> void walk(Subobject at, Visit &visit) {
  enum { VIRTUAL = 1, PUBLIC = 2, OFFSET_SHIFT = 8 };
  for (visit(at); at.type->kind() == type_info::ONE_BASE; visit(at))
    at.type = static_cast<const __si_class_type_info *>(at.type)->base;
  if (at.type->kind() != type_info::MANY_BASES)
    return;
  auto *derived = static_cast<const __vmi_class_type_info *>(at.type);
  for (unsigned i = 0; i < derived->count; i++) {
    long flags = derived->bases[i].offset_and_flags, offset = flags >> OFFSET_SHIFT;
    Subobject part = {derived->bases[i].type, at.address, at.is_public && (flags & PUBLIC), at.virtual_base, at.offset + offset};
    if (flags & VIRTUAL)
      part.virtual_base = part.type, part.offset = 0;
    if (at.address)
      part.address += flags & VIRTUAL ? *(ptrdiff_t *)(*(char **)at.address + offset) : offset;
    walk(part, visit);
  }
}

struct Search {
  int count = 0; // of different subobjects, though more than one need not be exact
  Subobject found;

  bool succeeded() const { return count == 1 && found.is_public; }
};

template <class Suits> Search search(const type_info *type, void *object, Suits suits) {
  Search result;
  auto visit = [&](const Subobject &at) {
    if (!suits(at))
      return;
    if (result.count > 0 && at.virtual_base == result.found.virtual_base && at.offset == result.found.offset)
      result.found.is_public |= at.is_public;
    else
      result.count++, result.found = at;
  };
  walk({type, (char *)object}, visit);
  return result;
}

Search search_for(const type_info *wanted, const type_info *type, void *object) {
  return search(type, object, [=](const Subobject &at) { return same(at.type, wanted); });
}

bool upcast(const type_info *base, const type_info *type, void **object) {
  Search result = search_for(base, type, *object);
  if (result.succeeded())
    *object = result.found.address;
  return result.succeeded();
}

bool is_pointer(const type_info *type) { return type->kind() >= type_info::POINTER; }

bool is_named(const type_info *type, char first, char second) { return type->name[0] == first && type->name[1] == second; }

// Qualifiers may be added at a level only if every level outside it is const.
bool converts(const type_info *handler, const type_info *thrown, void **pointer, bool outermost, bool outer_const) {
  enum { CONST = 1, QUALIFIERS = 7, NOEXCEPT = 0x40 };
  if (handler->kind() != thrown->kind())
    return false;
  auto *to = static_cast<const __pointer_to_member_type_info *>(handler),
       *from = static_cast<const __pointer_to_member_type_info *>(thrown);
  unsigned gained = to->qualifiers & ~from->qualifiers, lost = from->qualifiers & ~to->qualifiers;
  bool is_plain = handler->kind() == type_info::POINTER;
  if (lost & QUALIFIERS || gained & NOEXCEPT || (gained & QUALIFIERS && !outer_const) || (!is_plain && !same(to->owner, from->owner)))
    return false;
  if (same(to->pointee, from->pointee))
    return true;
  if (is_pointer(to->pointee))
    return converts(to->pointee, from->pointee, pointer, false, outer_const && to->qualifiers & CONST);
  if (!outermost || !is_plain)
    return false;
  return is_named(to->pointee, 'v', 0) ? from->pointee->kind() != type_info::FUNCTION : upcast(to->pointee, from->pointee, pointer);
}

} // namespace

MODEL bool __cupel_catches(const type_info *handler, const type_info *thrown, void **object) {
  if (thrown->kind() == type_info::POINTER)
    *object = *(void **)*object;
  if (!handler || !is_pointer(handler))
    return !handler || upcast(handler, thrown, object);
  if (!is_named(thrown, 'D', 'n'))
    return converts(handler, thrown, object, true, true);
  static const ptrdiff_t null_member = -1, null_method[2] = {};
  auto *pointee = static_cast<const __pbase_type_info *>(handler)->pointee;
  *object = (void *)(handler->kind() == type_info::POINTER ? nullptr : pointee->kind() == type_info::FUNCTION ? null_method : &null_member);
  return true;
}

MODEL void *__dynamic_cast(void *object, const type_info *from, const type_info *to, ptrdiff_t hint) {
  void **table = *(void ***)object;
  auto *type = (const type_info *)table[-1];
  char *whole = (char *)object + ((ptrdiff_t *)table)[-2];
  auto holds_object = [=](const type_info *type, void *address) {
    return search(type, address, [=](const Subobject &at) { return same(at.type, from) && at.address == object; }).succeeded();
  };
  Search down = search(type, whole, [=](const Subobject &at) { return same(at.type, to) && holds_object(at.type, at.address); });
  if (down.count == 1)
    return down.found.address;
  Search across = search_for(to, type, whole);
  return across.succeeded() && holds_object(type, whole) ? across.found.address : nullptr;
}

struct TypeCheck {
  enum Use : unsigned char { POINTER_DOWNCAST = 6, REFERENCE_DOWNCAST };
  const char *file;
  unsigned line, column;
  const void *description;
  const type_info *wanted;
  Use use;
};

// Clang's sanitizer calls this at each use of an object that has virtual functions. A wrong type
// nearly always comes from a cast, so the other uses are not worth their time.
MODEL void __ubsan_handle_dynamic_type_cache_miss_abort(const TypeCheck *check, uintptr_t address, size_t hash) {
  if (check->use != TypeCheck::POINTER_DOWNCAST && check->use != TypeCheck::REFERENCE_DOWNCAST)
    return;
  void *object = (void *)address, **table = *(void ***)object;
  auto is_wanted = [=](const Subobject &at) { return same(at.type, check->wanted) && at.address == object; };
  bool has_it = search((const type_info *)table[-1], (char *)object + ((ptrdiff_t *)table)[-2], is_wanted).count > 0;
  __cupel_check(has_it, "bad-cast", "the object is not of the class that it is cast to");
}
