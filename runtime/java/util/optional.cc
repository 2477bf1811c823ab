// java.util.Optional.
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/util/objects.h"

namespace kiln {

extern const Type kOptionalType;

namespace {

struct Optional : Object {
  Value content;
};

constinit Optional empty_optional{{&kOptionalType}};

Value ContentOf(Value self) { return self.As<Optional>()->content; }

Value OptionalToString(Value self) {
  if (ContentOf(self).IsNil()) return NewString("Optional.empty");
  CheckStack();
  TextBuilder text;
  text.AppendAscii("Optional[");
  text.AppendValue(ContentOf(self));
  text.AppendAscii("]");
  return text.Finish();
}

constexpr Slots kOptionalSlots{.to_string = OptionalToString,
                               .equals =
                                   [](Value self, Value other) {
                                     CheckStack();
                                     return other.Is(kOptionalType) &&
                                            Equals(ContentOf(self), ContentOf(other));
                                   },
                               .hash_code =
                                   [](Value self) {
                                     CheckStack();
                                     return HashCode(ContentOf(self));
                                   }};

}  // namespace

Value OptionalEmpty() { return &empty_optional; }

Value OptionalOfNullable(Value content) {
  if (content.IsNil()) return OptionalEmpty();
  auto* optional = New<Optional>(kOptionalType);
  optional->content = content;
  return optional;
}

Value OptionalOf(Value content) { return OptionalOfNullable(ObjectsRequire(content)); }
bool OptionalIsEmpty(Value self) { return ContentOf(self).IsNil(); }
bool OptionalIsPresent(Value self) { return !OptionalIsEmpty(self); }
Value OptionalOrElse(Value self, Value other) {
  return OptionalIsEmpty(self) ? other : ContentOf(self);
}

Value OptionalGet(Value self) {
  if (OptionalIsEmpty(self)) ThrowNew(kNoSuchElementExceptionType, "No value present");
  return ContentOf(self);
}

Value OptionalOrElseGet(Value self, Value supplier) {
  return OptionalIsEmpty(self) ? CallFunctional(supplier, "get", {}) : ContentOf(self);
}

Value OptionalMap(Value self, Value function) {
  if (OptionalIsEmpty(self)) return self;
  return OptionalOfNullable(CallFunctional(function, "apply", {{ContentOf(self)}}));
}

Value OptionalFlatMap(Value self, Value function) {
  if (OptionalIsEmpty(self)) return self;
  return CheckReceiver(ContentOf(OptionalMap(self, function)), kOptionalType);
}

Value OptionalFilter(Value self, Value predicate) {
  const bool stays =
      OptionalIsEmpty(self) || CallFunctional(predicate, "test", {{ContentOf(self)}}).IsTruthy();
  return stays ? self : OptionalEmpty();
}

void OptionalIfPresent(Value self, Value action) {
  if (OptionalIsPresent(self)) CallFunctional(action, "accept", {{ContentOf(self)}});
}

constinit const Type kOptionalType{.name = "java.util.Optional", .slots = &kOptionalSlots};

namespace {

constexpr Member kOptionalMembers[] = {
    KILN_MEMBER("static Optional empty()", OptionalEmpty),
    KILN_MEMBER("static Optional of(Object)", OptionalOf),
    KILN_MEMBER("static Optional ofNullable(Object)", OptionalOfNullable),
    KILN_MEMBER("boolean isEmpty()", OptionalIsEmpty),
    KILN_MEMBER("boolean isPresent()", OptionalIsPresent),
    KILN_MEMBER("Object get()", OptionalGet),
    KILN_MEMBER("Object orElseThrow()", OptionalGet),
    KILN_MEMBER("Object orElse(Object)", OptionalOrElse),
    KILN_MEMBER("Object orElseGet(Supplier)", OptionalOrElseGet),
    KILN_MEMBER("Optional map(Function)", OptionalMap),
    KILN_MEMBER("Optional flatMap(Function)", OptionalFlatMap),
    KILN_MEMBER("Optional filter(Predicate)", OptionalFilter),
    KILN_MEMBER("void ifPresent(Consumer)", OptionalIfPresent),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kOptionalType, kOptionalMembers)};

}  // namespace

KILN_MODULE(Optional, kClasses);

}  // namespace kiln
