// Letting a function stand for a functional interface, such as java.util.function.Predicate.
#pragma once

#include <string_view>

#include "runtime/core/type.h"

namespace kiln {

// Runnable, Callable and Comparator do not count, since every function implements them.
bool IsFunctionalInterface(std::string_view name);
bool IsFunctionalInterface(const Type& type);

// If `value` is an IFn that does not implement `interface`, and that class is functional, this
// gives an object whose method calls it. Otherwise it gives `value`.
Value AsFunctional(Value value, Value interface);

// The function within a result of AsFunctional, or else `value`.
Value AdaptedFunction(Value value);

}  // namespace kiln
