// Letting a user type's own method answer for a member of a java.util interface.
#pragma once

#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_type.h"

namespace kiln {

// `self` must be of a user type.
template <typename... Arguments>
Value CallOwnMethod(Value self, Value name, Arguments... arguments) {
  const Value all[] = {self, arguments...};
  return TryUserMethod(self, name, Values(all).From(1));
}

inline void IgnoreResult(Value /*result*/) {}
inline Value AsIs(Value result) { return result; }

[[noreturn, gnu::cold]] inline void ThrowReadOnly(Value self) {
  ThrowNew(kUnsupportedOperationExceptionType, "%s does not support this change",
           TypeOf(self)->name);
}

}  // namespace kiln

// Returns what `convert` makes of the result, if `self` has a method of this name and arity.
#define KILN_PREFER_OWN(convert, name, ...)                                               \
  if (IsUserType(self.object->type)) {                                                    \
    const Value own = CallOwnMethod(self, KILN_KEYWORD(name) __VA_OPT__(, ) __VA_ARGS__); \
    if (own != kAbsent) return convert(own);                                              \
  }
