// Protocols: choosing a function by the class of the first argument.
//
// A protocol's var holds a map, as on the JVM. Its :kiln/dispatch entry is the mutable part, which
// `extend` changes and the methods consult. `extend` also gives the var a map with new :impls. As
// on the JVM, the functions that take a protocol answer from the :impls of the map that they get.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

// Adds :kiln/dispatch to a map with :on-interface, :var and perhaps :extend-via-metadata. Its
// :method-builders maps each method's var to its keyword, which this replaces with a function.
Value DefineProtocol(Value description);
// The function for one method. `name` is its qualified symbol, and bit n of `arities` says that it
// takes n arguments.
Value NewProtocolMethod(Value protocol, Value name, int64_t arities);

// `functions` maps the methods' keywords to functions. `type` is a class or nil.
void ExtendProtocol(Value protocol, Value type, Value functions);
// Makes the methods follow the :impls of this map, whatever the extensions were.
void ResetProtocol(Value protocol);
// A vector of a method's qualified symbol, its protocol and its keyword. Nil for any other value.
Value DescribeProtocolMethod(Value function);
// The functions that an extension gives `value`, or nil.
Value FindProtocolExtension(Value protocol, Value value);
bool SatisfiesProtocol(Value protocol, Value value);

}  // namespace kiln
