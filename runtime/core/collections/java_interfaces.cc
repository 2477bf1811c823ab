// The java.util methods that core's functions rely on.
#include "runtime/core/collections/java_interfaces.h"

#include "runtime/core/collections/operations.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/functional.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/own_method.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_type.h"

namespace kiln {

Value CallFunctional(Value function, const char* method, Values arguments) {
  if (const Value adapted = AdaptedFunction(function); adapted != function) {
    return InvokeWith(adapted, arguments);
  }
  const Value result = HasUserMethods(TypeOf(function))
                           ? TryUserMethod(function, MakeKeyword(method), arguments)
                           : kAbsent;
  if (result != kAbsent) return result;
  // An IDeref is a Supplier.
  const bool is_supplier = arguments.empty() && Implements(function, Interface::kIDeref);
  return is_supplier ? SlotsOf(function).deref(function) : InvokeWith(function, arguments);
}

Value TryUserMethod(Value self, Value name, Values arguments) {
  const Value method = FindOwnMethod(self, name, static_cast<int64_t>(arguments.size) + 1);
  if (method.IsNil()) return kAbsent;
  GcVector<Value> all{self};
  all.insert(all.end(), arguments.begin(), arguments.end());
  return InvokeWith(method, all);
}

int64_t CollectionSize(Value self) {
  const Value size = TryUserMethod(self, KILN_KEYWORD("size"));
  return size != kAbsent ? ToInt(size) : InheritedSlot<&Slots::count>(self)(self);
}

Value EntryGetKey(Value self) {
  const Value key = TryUserMethod(self, KILN_KEYWORD("getKey"));
  return key != kAbsent ? key : SlotsOf(self).key(self);
}

Value EntryGetValue(Value self) {
  const Value value = TryUserMethod(self, KILN_KEYWORD("getValue"));
  return value != kAbsent ? value : SlotsOf(self).val(self);
}

Value SeqOfJavaMap(Value self) {
  const Value entries = TryUserMethod(self, KILN_KEYWORD("entrySet"));
  return entries != kAbsent ? Seq(entries) : InheritedSlot<&Slots::seq>(self)(self);
}

}  // namespace kiln
