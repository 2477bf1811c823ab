// The two steps of CallOverloaded, for callers whose overloads have no `call`.
#pragma once

#include "runtime/core/host/overload.h"

namespace kiln {

// No host member takes more, its receiver included.
inline constexpr size_t kMaxMemberParameters = 24;

// The result of the receiver's own method or field, or kAbsent if it is of no user type or has no
// such member, or if one of the overloads comes first. Throws NullPointerException if the receiver
// is nil.
Value CallUserMember(const OverloadSet& set, Values arguments);

// The index of the overload that suits `arguments`, which it writes to `coerced` in that overload's
// types. Throws if there is none.
size_t ChooseOverload(const OverloadSet& set, Values arguments, Value* coerced);

}  // namespace kiln
