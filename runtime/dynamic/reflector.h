// Using members whose class or name is known only at run time. Code that reaches these links every
// host member.
#pragma once

#include <string_view>

#include "runtime/dynamic/jvm_overloads.h"

namespace kiln {

// Throws NoClassDefFoundError if Kiln lacks the class.
const Type& Supported(const Type* type);

// Calls the overload that suits the arguments, unless the receiver has a method of its own.
Value CallOneOf(const JvmOverloads& overloads, std::string_view name, bool has_receiver,
                Values arguments);

// "new" names the constructors.
Value CallStaticReflectively(const Type& type, std::string_view name, Values arguments);
inline Value ConstructReflectively(const Type& type, Values arguments) {
  return CallStaticReflectively(type, "new", arguments);
}
// `arguments` begin with the receiver.
Value CallMethodReflectively(std::string_view name, Values arguments);
Value ReadFieldReflectively(Value receiver, std::string_view name);

}  // namespace kiln
