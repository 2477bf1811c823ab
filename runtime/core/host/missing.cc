#include "runtime/core/host/missing.h"

#include <string>

#include "runtime/core/throwable.h"

namespace kiln {
namespace {

// Only a failing search or the analyzer asks, so this is one text, which needs no start-up: a line
// holds a package, and then its classes.
constexpr char kJvmClasses[] =
#define KILN_JVM_PACKAGE(package, classes) "\n" package classes
#include "runtime/core/host/jvm_classes.def"
#undef KILN_JVM_PACKAGE
    ;

}  // namespace

constinit const Type kNoSuchMethodErrorType =
    PlainThrowableType("java.lang.NoSuchMethodError", kIncompatibleClassChangeErrorType);
constinit const Type kNoSuchFieldErrorType =
    PlainThrowableType("java.lang.NoSuchFieldError", kIncompatibleClassChangeErrorType);

bool IsGapError(Value throwable) {
  return throwable.Is(kLinkageErrorType) || throwable.Is(kNoClassDefFoundErrorType) ||
         throwable.Is(kNoSuchMethodErrorType) || throwable.Is(kNoSuchFieldErrorType);
}

bool JvmMayHaveClass(std::string_view name) {
  constexpr size_t kNone = std::string_view::npos;
  const size_t dot = name.rfind('.');
  if (dot == kNone) return false;
  const std::string_view table = kJvmClasses;
  const size_t start = table.find("\n" + std::string(name.substr(0, dot)) + " ");
  if (start == kNone) return false;
  const std::string_view classes = table.substr(start, table.find('\n', start + 1) - start);
  return classes.ends_with(" * ") ||
         classes.find(" " + std::string(name.substr(dot + 1)) + " ") != kNone;
}

}  // namespace kiln
