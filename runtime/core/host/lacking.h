// The overloads that a call which is resolved at run time may mean on the JVM, and that Kiln lacks.
// They are a text, so that a program links neither their classes nor the JVM's whole table. A line
// has the name of a class and then those of the parameters, as Class.getName gives them:
//
//   java.lang.Thread java.time.Duration
//   -java.awt.Point                         a field
//   !java.lang.StringBuilder [C             a rival: it is narrower than one that Kiln has
//
// Rivals come first, since only they concern a call that suits one of Kiln's overloads.
#pragma once

#include <string_view>
#include <vector>

#include "runtime/core/host/overload.h"

namespace kiln {

inline constexpr char kRivalMark = '!';
inline constexpr char kFieldMark = '-';

inline bool HasLackingRival(const char* lacking) { return *lacking == kRivalMark; }

struct LackingOverload {
  bool is_field;
  bool is_rival;
  std::string_view owner;
  std::vector<std::string_view> parameters;
};

// Those of the set that a call with these arguments can reach: a method needs its receiver.
std::vector<LackingOverload> LackingOverloadsOf(const OverloadSet& set, Values arguments);

// Null unless the name is that of a primitive type or of void.
const Type* PrimitiveNamed(std::string_view name);
// The primitive type of this name, or the class of `argument` or a supertype of it, or null.
const Type* ParameterNamed(std::string_view name, Value argument);

// Throws NoSuchMethodError or NoSuchFieldError.
[[noreturn]] void ThrowLacking(std::string_view name, const LackingOverload& overload);

}  // namespace kiln
