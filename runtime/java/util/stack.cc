// java.util.Stack, which is a MutableList.
#include "runtime/core/equality.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/own_method.h"
#include "runtime/java/util/mutable_list.h"

namespace kiln {

extern const Type kStackType, kEmptyStackExceptionType;

Value NewStack() { return MutableList::Create(kStackType); }
bool StackIsEmpty(Value self) { return self.As<MutableList>()->count() == 0; }
Value StackPush(Value self, Value item) {
  self.As<MutableList>()->Add(item);
  return item;
}
Value NewEmptyStackException() { return NewThrowable(kEmptyStackExceptionType, kNil); }
static Value ExpectTop(Value top) {
  if (top == kAbsent) Throw(NewEmptyStackException());
  return top;
}
Value StackPeek(Value self) {
  KILN_PREFER_OWN(AsIs, "peek");
  return ExpectTop(self.As<MutableList>()->Last());
}
Value StackPop(Value self) {
  if (KILN_LIKELY(!IsSubclassInstance(self))) return ExpectTop(self.As<MutableList>()->TakeLast());
  const Value top = StackPeek(self);
  self.As<MutableList>()->RemoveAt(self.As<MutableList>()->count() - 1);
  return top;
}
int64_t StackSearch(Value self, Value item) {
  const auto* stack = self.As<MutableList>();
  for (int64_t depth = 1; depth <= stack->count(); ++depth) {
    if (Equals(item, stack->At(stack->count() - depth))) return depth;
  }
  return -1;
}

constinit const Type kStackType =
    JvmClass({.name = "java.util.Stack", .is_extensible = true, .slots = &kRandomAccessListSlots});

namespace {

constexpr Member kStackMembers[] = {
    KILN_MEMBER("new()", NewStack),
    KILN_MEMBER("boolean empty()", StackIsEmpty),
    KILN_MEMBER("Object push(Object)", StackPush),
    KILN_MEMBER("Object peek()", StackPeek),
    KILN_MEMBER("Object pop()", StackPop),
    KILN_MEMBER("int search(Object)", StackSearch),
    KILN_MEMBER("Object clone()", CloneMutableList),
};

constexpr Member kExceptionMembers[] = {KILN_MEMBER("new()", NewEmptyStackException)};

constexpr HostClass kClasses[] = {KILN_CLASS(kStackType, kStackMembers),
                                  KILN_CLASS(kEmptyStackExceptionType, kExceptionMembers)};

}  // namespace

KILN_MODULE(Stack, kClasses);

}  // namespace kiln
