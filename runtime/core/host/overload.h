// Choosing a host member by the types of its arguments at run time: an unhinted call.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

struct Overload {
  // A method's receiver comes first. A primitive type accepts the boxes that the JVM's
  // reflection accepts for it.
  Span<const Type*> parameters;
  // Takes arguments coerced to exactly those types, boxed, and boxes the result by its own type.
  Value (*call)(const Value* arguments);
  bool is_in_clojure = false;  // so it serves a receiver of any class
};

// The members that one call could mean, the most specific first.
struct OverloadSet {
  Value name;  // a keyword, as runtime/core/host/selector.h describes
  bool has_receiver;
  Span<Overload> overloads;
  const char* lacking = "";  // those that only the JVM has: see runtime/core/host/lacking.h
};

// Calls the first overload that fits. If the receiver is of a user type, its own method of that
// name comes first, and its field last. If nothing fits, it throws as the JVM's reflection does, or
// a LinkageError if the JVM would choose an overload that Kiln lacks.
// A user type's method may clear `arguments`, so that they do not keep the head of a lazy seq.
Value CallOverloaded(const OverloadSet& set, Values arguments);

}  // namespace kiln
