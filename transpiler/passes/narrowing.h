// Which operation on primitives does what an operation on boxed values does, given their types.
#pragma once

#include <span>

#include "transpiler/ir/ir.h"

namespace kiln::ir {

// The member that gives a result of the same type for operands of these types, or null. It also
// gives the same result and throws the same, except in place of a subtraction.
const HostMember* Narrow(const HostMember& member, std::span<const ValueType> operands);

// Replaces each operation on boxed values that the types of its operands allow.
void NarrowOperations(Function& function);

// What an operation on boxed values says of the numbers that it is given.
enum class NumericRole : uint8_t {
  kNone,
  kArithmetic,    // its operands, and its result if that is a number, tend to be of one type
  kDivision,      // likewise, except that an integer divisor says nothing
  kTakesInteger,  // a conversion
  kTakesDouble,
};
NumericRole RoleOf(const HostMember& member);

}  // namespace kiln::ir
