// Reaching a user type's method from a member of the interface that declares it.
#pragma once

#include "runtime/host/overload.h"

namespace kiln {

// `name` is a keyword. Throws if `self` has no such method.
template <typename... Arguments>
Value CallMethodOf(Value self, Value name, Arguments... arguments) {
  const Value all[] = {self, arguments...};
  return CallOverloaded({name, true, {}}, all);
}

}  // namespace kiln
