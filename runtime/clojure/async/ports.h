// Operations on any port, whether it is a channel or a type of the program's own.
#pragma once

#include "runtime/clojure/async/waiter.h"

namespace kiln::async {

// Each gives the result if the operation happens at once. Otherwise it gives kAbsent, and `caller`
// is completed when it does happen, which may be before this returns.
Value TakeFromPort(Value port, Waiter* caller);
Value PutToPort(Value port, Value item, Waiter* caller);
// `options` is a seqable of keys and values, which may end in a map.
Value ChooseAmongPorts(Value ports, Value options, Waiter* caller);

}  // namespace kiln::async
