// Filling the namespaces from the registry, as far as their readers need. Only mappings.cc uses it.
#pragma once

#include <string_view>

#include "runtime/core/state/namespace_list.h"
#include "runtime/core/state/var.h"

namespace kiln::filling {

// The locks. Each also fills as much as its holder needs.
struct OutlinedTable : NamespaceLock {
  OutlinedTable();
};
struct QuotedTable : OutlinedTable {
  QuotedTable();
};
struct FilledTable : OutlinedTable {
  FilledTable();
};

// All that follows is for the holder of a lock, and sees only what has been filled.

extern Value default_imports;  // symbols to class names
// FindClass, once everything is filled. A direct call would link every member, and a compiler makes
// one of a pointer that has only one value, unless it is volatile.
extern const Type* (*volatile find_any_class)(std::string_view name);

// The namespaces that hold the JDK's classes have most of a program's vars, and code seldom looks
// in one. So a lock leaves them to this.
void FillIfHomeOfClasses(Value ns);

Value& MappingsOf(Value ns);
Var* InternedVar(Value ns, Value name);
void Map(Value ns, Value name, Value target);
// A mapping's key must not carry the metadata of the form that made it.
Value BareSymbol(Value symbol);

}  // namespace kiln::filling
