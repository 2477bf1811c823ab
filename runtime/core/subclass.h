// Subclasses of built-in classes, which `proxy` and `defclass` make.
//
// The C++ constructor makes the object as usual. Adopt then gives it the subclass's Type, of kind
// kSubclass, and hangs the subclass's fields on it. So C++ code goes on treating it as what it is,
// and a class needs only three things to be extended:
//
// - Its struct derives from Extensible, and its Type sets `is_extensible`.
// - It tests for its exact class through BuiltInTypeOf.
// - Where the JVM's class calls a method that may be overridden, it asks FindOwnMethod first.
//
// A call from Clojure looks for an override itself, unless the member is a hot interface's. A
// method that has a slot overrides that slot.
#pragma once

#include "runtime/core/user_type.h"

namespace kiln {

struct Extensible : Object {
  Value subclass_fields;  // an Instance, or nil if the object is of a built-in class
};

// The nearest built-in class: the type itself, unless it has user methods.
KILN_INLINE const Type* BuiltInBase(const Type* type) {
  while (KILN_UNLIKELY(HasUserMethods(type))) type = type->superclass;
  return type;
}
KILN_INLINE const Type* BuiltInTypeOf(const Object* object) { return BuiltInBase(object->type); }

// Makes `object`, which is new, an instance of the type of `fields`, and returns it.
Value Adopt(Value object, Value fields);
KILN_INLINE Value SubclassFields(Value object) { return object.As<Extensible>()->subclass_fields; }

// Whether a C++ member of `owner` can be called on an instance of `type`, which is a subtype.
bool MemberServes(const Type& owner, const Type& type);

// What a call of a C++ member of the class `owner` must call in its place, or nil. It throws if the
// receiver has no such method and the member cannot serve it.
Value FindOverrideSlowly(Value self, Value name, size_t arity, const Type& owner);
KILN_INLINE Value FindOverride(Value self, Value name, int64_t arity, Value owner) {
  if (KILN_LIKELY(!self.IsObject() || !HasUserMethods(self.object->type))) return kNil;
  return FindOverrideSlowly(self, name, arity, *AsClass(owner));
}

// The function for a call of a method that is written in Clojure. It throws if there is none.
Value RequireOwnMethod(Value self, Value name, int64_t arity);

}  // namespace kiln
