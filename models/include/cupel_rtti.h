// Type information as the Itanium C++ ABI lays it out.
#ifndef CUPEL_RTTI_H
#define CUPEL_RTTI_H

#include <cupel_model.h>

namespace std {
class type_info {
public:
  enum Kind { OTHER, FUNCTION, CLASS, ONE_BASE, MANY_BASES, POINTER, MEMBER_POINTER };
  virtual ~type_info();
  virtual Kind kind() const;
  const char *name;
};
} // namespace std

// Whether a handler takes what is thrown. If so, *object becomes what the handler is given.
extern "C" bool __cupel_catches(const std::type_info *handler, const std::type_info *thrown, void **object);

#endif
