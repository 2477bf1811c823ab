// clojure.lang.IFn$LL and its kin, which a function has for each arity with primitive hints. They
// are only names: a call of `invokePrim` on a function is an ordinary call.
#pragma once

#include <string>

#include "runtime/dynamic/host_table.h"

namespace kiln {

inline constexpr std::string_view kPrimitiveInterfacePrefix = "clojure.lang.IFn$";

// `letters` has L, D or O for each parameter and then for the result. Null if the JVM has no such
// interface.
inline const Type* PrimitiveInterface(const std::string& letters) {
  constexpr size_t kMostLetters = 5;
  if (letters.size() > kMostLetters || letters.find_first_of("LD") == letters.npos) return nullptr;
  return UnsupportedClass(std::string(kPrimitiveInterfacePrefix) + letters);
}

}  // namespace kiln
