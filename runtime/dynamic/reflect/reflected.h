// The objects of java.lang.reflect: a Constructor, a Method or a Field.
#pragma once

#include "runtime/core/gc_containers.h"
#include "runtime/dynamic/jvm_table.h"

namespace kiln {

extern const Type kConstructorType, kMethodType, kFieldType;

struct Reflected : Object {
  const Type* owner;
  MemberKind kind;
  int modifiers;
  Value name;        // a String: "new" for a constructor
  Value parameters;  // a vector of classes, without the receiver
  Value exceptions;  // a vector of classes
  const Type* result;
  // Calls or reads the member. It is reached only through here, so that a program does not link
  // every member just because it has an unhinted `.get` or `.invoke`.
  Value (*use)(const Reflected& member, Values arguments);
  Var* function;       // of a private member
  bool is_accessible;  // although it is private or final
  // These are nil unless it comes from a class file: see class_files.h.
  Value place;
  Value details;

  bool Has(int some_modifiers) const { return (modifiers & some_modifiers) != 0; }
  bool HasReceiver() const { return kind == MemberKind::kMethod || kind == MemberKind::kField; }
};

int64_t ClassModifiers(Value self);

Value ArrayOf(const Type& component, Values items);

}  // namespace kiln
