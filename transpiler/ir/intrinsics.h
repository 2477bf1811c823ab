// The runtime's functions that the back end knows, as listed in intrinsics.def.
#pragma once

#include "runtime/dynamic/host_table.h"

// The primitive types that an array can hold, as the names of their functions spell them.
#define KILN_EACH_ELEMENT(X) X(Long) X(Int) X(Short) X(Byte) X(Double) X(Float) X(Char) X(Boolean)

namespace kiln::ir {

enum class Intrinsic : uint8_t {
  kNone,
#define KILN_INTRINSIC(name) k##name,
#include "transpiler/ir/intrinsics.def"
#undef KILN_INTRINSIC
};

// kNone for most members. Those that share a function, as `+` and Math.addExact do, share this.
Intrinsic IntrinsicOf(const HostMember& member);
const HostMember& MemberOf(Intrinsic intrinsic);

// One way to read or to write an element of a primitive array, with fewer checks at each step.
// runtime/clojure/core/bounded_array.h explains them.
struct ArrayAccess {
  Intrinsic checked;
  Intrinsic bounded;
  Intrinsic raw;
  Intrinsic bound;
  Intrinsic length;
  bool writes;
};
// The access whose `form` this member is, or null.
const ArrayAccess* FindArrayAccess(const HostMember& member, Intrinsic ArrayAccess::* form);
// Whether a member throws unless its first operand is an array, or is told that it is one.
bool AccessesArray(const HostMember& member);

}  // namespace kiln::ir
