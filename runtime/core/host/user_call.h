// Reaching a user type's method from a member of the interface that declares it.
#pragma once

#include "runtime/core/host/overload.h"

namespace kiln {

// `name` is a keyword, and the instance is the first argument. Throws if it has no such method.
Value CallUserMethod(Value name, Values arguments);

template <typename... Arguments>
Value CallMethodOf(Value self, Value name, Arguments... arguments) {
  const Value all[] = {self, arguments...};
  return CallUserMethod(name, all);
}

}  // namespace kiln
