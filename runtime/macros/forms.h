// Building and checking forms, for the macros that are written in C++.
#pragma once

#include <string_view>

#include "runtime/core/collections/operations.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/text/utf8.h"

namespace kiln::macros {

using Forms = GcVector<Value>;

// The items of any seqable.
Forms FormsOf(Value collection);

template <typename... Items>
Value List(Items... items) {
  const Value array[] = {items...};
  return NewList(array);
}

// The list of `head` followed by `tail`.
Value Splice(Values head, Values tail);

// `form` with the metadata of `original`.
Value WithMetaOf(Value form, Value original);

// A symbol that no user form contains: `stem`, two underscores and a number.
Value FreshSymbol(std::string_view stem);

// Throws IllegalArgumentException: "`complaint`: `culprit`".
[[noreturn]] void RejectForm(const std::string& complaint, Value culprit);

}  // namespace kiln::macros
