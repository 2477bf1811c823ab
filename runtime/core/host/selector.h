// The keyword that names the member in a call that is resolved at run time. Its namespace, if it
// has one, narrows the choice:
//
//   :size                    a method, or else a field
//   :-/size                  only a field, as `.-size` asks
//   :long+int/size           the overload of a user type's method that has these parameter types
#pragma once

#include <string_view>

#include "runtime/core/type.h"

namespace kiln {

Value FieldSelector(std::string_view name);
bool IsFieldSelector(Value selector);
// `parameters` leave out the instance.
Value OverloadSelector(std::string_view name, Span<const Type*> parameters);
bool IsPlainSelector(Value selector);

// The JVM knows members by their munged names, so a_b and a-b are one. It takes keywords or
// symbols, and ignores their namespaces.
bool IsSameMemberName(Value one, Value other);

}  // namespace kiln
