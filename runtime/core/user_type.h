// The types that deftype, defrecord, reify and definterface make. They are plain data: generated
// code holds them statically, and the evaluator builds the same thing in uncollected memory.
#pragma once

#include "runtime/core/call.h"
#include "runtime/core/memory.h"

namespace kiln {

// A method is an ordinary function without captures, whose first parameter is the instance.
struct UserMethod {
  Value name;    // a keyword, as the method is spelled in source
  size_t arity;  // counting the instance
  Value function;
};

// Each of these slots and calls finds the UserMethod of its name. Records fall back on a map's.
extern const Slots kUserTypeSlots, kRecordSlots;
Value InvokeUserType(Value self, Values arguments);

// A record has one field after the declared ones, for its metadata, other keys and cached hash.
inline constexpr size_t kHiddenRecordFields = 1;
inline constexpr InterfaceSet kRecordInterfaces =
    kIRecord | kIHashEq | kIObj | kIPersistentMap | kMap | kSerializable;

// An instance is an Instance. A primitive field holds a boxed value of exactly that type.
struct UserType : Layout {
  Span<const Type*> field_types;  // a primitive type, or null
  Span<UserMethod> methods;
  mutable struct SlotMethods* slot_methods = nullptr;  // `methods` by slot, made on first use

  // `kind` is kUser, kRecord or kInterface. `others` are its interfaces that have no bit.
  constexpr UserType(const char* class_name, TypeKind type_kind, InterfaceSet implemented,
                     Span<const Type*> others, Values names, Span<const Type*> types,
                     Span<UserMethod> own_methods)
      : Layout{{.name = class_name,
                .kind = type_kind,
                .interfaces = implemented,
                .slots = type_kind == TypeKind::kRecord ? &kRecordSlots : &kUserTypeSlots,
                .calls = {.invoke_many = InvokeUserType}},
               names},
        field_types(types),
        methods(own_methods) {
    set_listed_interfaces(others);
  }
};

inline bool IsUserType(const Type* type) {
  return type->kind == TypeKind::kUser || type->kind == TypeKind::kRecord;
}

// The function of a method, or nil. `name` is a keyword.
Value FindUserMethod(const UserType& type, Value name, size_t arity);

// An instance whose `field_count` fields, the hidden ones included, are nil.
KILN_INLINE Value NewInstance(const UserType& type, size_t field_count) {
  return New<Instance>(type, field_count * sizeof(Value));
}

}  // namespace kiln
