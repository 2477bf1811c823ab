// What the JVM has and Kiln lacks. A use of such a thing throws a LinkageError, which a program's
// `catch Exception` cannot take for the JVM's own answer.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/core/type.h"

namespace kiln {

extern const Type kNoSuchMethodErrorType, kNoSuchFieldErrorType;
// kiln.lang.Gaps, through whose members core's macros report what Kiln cannot do.
extern const Type kGapsType;

// Whether this is one of the errors that report a gap. No other exception may wrap one.
bool IsGapError(Value throwable);

// Whether the JDK or Clojure may have a class of this name.
bool JvmMayHaveClass(std::string_view name);

// Whether Kiln may lack such a member, or one of its overloads. Counts leave out the receiver.
bool LacksMethod(const Type& type, std::string_view name, size_t parameter_count);
bool LacksField(const Type& type, std::string_view name);
// The same for any built-in class.
bool SomeClassLacks(std::string_view name, size_t parameter_count);
// The built-in classes that the JVM gives a member of this name, some overload of which C++ lacks.
std::vector<std::string> ClassesThatLack(std::string_view name);
// For a static method or field, or for a constructor, whose name is "new".
bool LacksStaticMember(const Type& type, std::string_view name, size_t parameter_count);

// Whether Kiln has such a member, but is known to lack an overload with as many parameters.
bool LacksOverload(const Type& type, std::string_view name, size_t parameter_count);
bool LacksStaticOverload(const Type& type, std::string_view name, size_t parameter_count);

}  // namespace kiln
