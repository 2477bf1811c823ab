// What reflection shows of a class: the JVM's table if that has the class, with the members that
// are written in Clojure.
#pragma once

#include "runtime/dynamic/reflect/reflected.h"

namespace kiln {

using ReflectedMembers = GcVector<const Reflected*>;

// Its own constructors, methods and fields.
ReflectedMembers DeclaredMembers(const Type& type);
// The public ones, with the methods and fields that it inherits, the nearest first.
ReflectedMembers PublicMembers(const Type& type);

}  // namespace kiln
