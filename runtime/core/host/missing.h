// What the JVM has and Kiln lacks. A use of such a thing throws a LinkageError, which a program's
// `catch Exception` cannot take for the JVM's own answer. For members, see dynamic/jvm_overloads.h.
#pragma once

#include <string_view>

#include "runtime/core/type.h"

namespace kiln {

extern const Type kNoSuchMethodErrorType, kNoSuchFieldErrorType;

// Whether this is one of the errors that report a gap. No other exception may wrap one.
bool IsGapError(Value throwable);

// Whether a class or a namespace is in a package of the JDK, or in clojure.lang.
constexpr bool IsPlatformName(std::string_view name) {
  return name.starts_with("java.") || name.starts_with("javax.") ||
         name.starts_with("clojure.lang.") || name.starts_with("com.sun.net.httpserver.") ||
         name.starts_with("org.w3c.dom.") || name.starts_with("org.xml.sax.");
}

// Whether the JDK or Clojure may have a class of this name.
bool JvmMayHaveClass(std::string_view name);

}  // namespace kiln
