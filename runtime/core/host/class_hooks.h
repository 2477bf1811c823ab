// What reflection asks of a class that comes from a class file. The answers come from methods in
// the class's own table, which ignore their one argument (transpiler/bytecode/method_table.cc).
#pragma once

#include "runtime/core/text/utf8.h"
#include "runtime/core/user_type.h"

namespace kiln {

// The function, or nil.
inline Value FindClassHook(const Type& type, Value name) {
  if (!HasUserMethods(&type) && !type.IsUserInterface()) return kNil;
  for (const UserMethod& method : static_cast<const UserType&>(type).methods) {
    if (method.name == name) return method.function;
  }
  return kNil;
}
// Nil unless the class has this hook.
inline Value CallClassHook(const Type& type, Value name) {
  const Value hook = FindClassHook(type, name);
  return hook.IsNil() ? kNil : Invoke(hook, kNil);
}

inline void RunStaticInitializer(const Type& type) {
  CallClassHook(type, KILN_KEYWORD("$initialize"));
}
// An Integer, or nil if they are what the class's form implies.
inline Value DeclaredModifiers(const Type& type) {
  return CallClassHook(type, KILN_KEYWORD("$modifiers"));
}
// A String, which is empty for an anonymous class. Nil unless the class is nested.
inline Value NestedName(const Type& type) { return CallClassHook(type, KILN_KEYWORD("$name")); }

}  // namespace kiln
