// StackTraceElements, and the arrays of them that describe a backtrace.
#include "runtime/core/stack_trace.h"

#include <algorithm>

#include "runtime/core/backtrace.h"
#include "runtime/core/collections/array.h"
#include "runtime/core/compiled_code.h"
#include "runtime/core/equality.h"
#include "runtime/core/memory.h"
#include "runtime/core/state/var_observer.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"

namespace kiln {
namespace {

constexpr int64_t kNativeLine = -2;

struct StackTraceElement : Object {
  Value class_name;
  Value method_name;
  Value file_name;
  int64_t line;
};

Value DescribeElement(Value self) {
  const auto* element = self.As<StackTraceElement>();
  std::string place = element->file_name.IsNil() ? "Unknown Source" : ToUtf8(element->file_name);
  if (!element->file_name.IsNil() && element->line >= 0) {
    place += ":" + std::to_string(element->line);
  }
  if (element->line == kNativeLine) place = "Native Method";
  return NewString(ToUtf8(element->class_name) + "." + ToUtf8(element->method_name) + "(" + place +
                   ")");
}

bool ElementsEqual(Value self, Value other) {
  if (!other.Is(kStackTraceElementType)) return false;
  const auto& a = *self.As<StackTraceElement>();
  const auto& b = *other.As<StackTraceElement>();
  return a.line == b.line && Equiv(a.class_name, b.class_name) &&
         Equiv(a.method_name, b.method_name) && Equiv(a.file_name, b.file_name);
}

int64_t ElementHashCode(Value self) {
  const auto& element = *self.As<StackTraceElement>();
  uint32_t hash = 0;
  // The JVM also counts the class loader, the module and its version.
  for (const Value part :
       {element.class_name, element.method_name, kNil, kNil, kNil, element.file_name}) {
    hash = 31 * hash + (part.IsNil() ? 0 : StringHashCode(part));
  }
  return static_cast<int32_t>(31 * hash + element.line);
}

constexpr Slots kElementSlots{
    .to_string = DescribeElement, .equals = ElementsEqual, .hash_code = ElementHashCode};

// A Throwable shares its trace with nobody.
Value CopyOfTrace(Value trace) {
  auto* given = CheckReceiver(trace, kObjectArrayType).As<Array>();
  Array* copy = NewArray(*given->type, given->length);
  std::transform(given->elements<Value>(), given->elements<Value>() + given->length,
                 copy->elements<Value>(),
                 [](Value element) { return CheckReceiver(element, kStackTraceElementType); });
  return copy;
}

// The function of a class file is "class::method", and one that Kiln has added is "class:::name".
Value ElementAt(const Site* site) {
  const std::string_view function = site->function;
  const size_t split = function.find("::");
  const std::string_view method = split != function.npos         ? function.substr(split + 2)
                                  : function.ends_with("__init") ? "load"
                                                                 : "invoke";
  return NewStackTraceElement(NewString(function.substr(0, split)), NewString(method),
                              site->file == nullptr ? kNil : NewString(site->file), site->line);
}

Value ElementsAt(Span<const Site*> sites) {
  if (var_observer != nullptr) var_observer->reads_stack_trace();
  Array* array = NewArray(*ArrayTypeOf(kStackTraceElementType), static_cast<int64_t>(sites.size));
  std::transform(sites.begin(), sites.end(), array->elements<Value>(), ElementAt);
  return array;
}

}  // namespace

constinit const Type kStackTraceElementType{
    .name = "java.lang.StackTraceElement", .interfaces = kSerializable, .slots = &kElementSlots};

Value NewStackTraceElement(Value class_name, Value method_name, Value file_name, int64_t line) {
  auto* element = New<StackTraceElement>(kStackTraceElementType);
  element->class_name = CheckReceiver(class_name, kStringType);
  element->method_name = CheckReceiver(method_name, kStringType);
  element->file_name = file_name;
  element->line = line;
  return element;
}
Value ElementClassName(Value self) { return self.As<StackTraceElement>()->class_name; }
Value ElementMethodName(Value self) { return self.As<StackTraceElement>()->method_name; }
Value ElementFileName(Value self) { return self.As<StackTraceElement>()->file_name; }
int64_t ElementLineNumber(Value self) { return self.As<StackTraceElement>()->line; }

Value ThrowableStackTrace(Value self) {
  const auto* throwable = self.As<Throwable>();
  if (const Value given = throwable->stack_trace; !given.IsNil()) return CopyOfTrace(given);
  std::vector<const Site*> sites = SitesOf(throwable->backtrace);
  // As on the JVM, the trace begins at the caller of ex-info.
  std::erase_if(sites, [](const Site* site) {
    const std::string_view function = site->function;
    return function == "clojure.core$ex_info" || function.find(":::") != function.npos;
  });
  const auto is_own_constructor = [&](const Site* site) {
    for (const Type* type = throwable->type; type != nullptr; type = type->superclass) {
      if (site->function == std::string(type->name) + "::<init>") return true;
    }
    return false;
  };
  sites.erase(sites.begin(), std::ranges::find_if_not(sites, is_own_constructor));
  const Value trace = ElementsAt(sites);
  Hold(self);  // Only its backtrace may be keeping the sites of interpreted code alive.
  return trace;
}

void ThrowableSetStackTrace(Value self, Value trace) {
  self.As<Throwable>()->stack_trace = Published(CopyOfTrace(trace));
}

Value CurrentStackTrace() {
  const Value callers = ElementsAt(SitesOf(CaptureBacktrace()));
  const int64_t count = callers.As<Array>()->length;
  Array* trace = NewArray(*callers.object->type, count + 1);
  trace->elements<Value>()[0] = NewStackTraceElement(
      NewString("java.lang.Thread"), NewString("getStackTrace"), kNil, Site::kUnknownLine);
  std::copy_n(callers.As<Array>()->elements<Value>(), count, trace->elements<Value>() + 1);
  return trace;
}

}  // namespace kiln
