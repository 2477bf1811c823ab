// Calls that do not go straight to a fixed arity, and what every function can do.
#include "runtime/core/call.h"

#include <algorithm>

#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/vector.h"
#include "runtime/core/collector.h"
#include "runtime/core/function.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/numbers/casts.h"

namespace kiln {
namespace {

// The JVM's limit on the parameters before `&`.
constexpr size_t kMaxFixedParameters = 20;
// The stack that realising a cell of a simple lazy seq takes.
constexpr size_t kTakingBytes = 512;
// The frames between a call that is passed on and the callee's own first calls.
constexpr size_t kCallingBytes = 256;

// The arguments of `apply` that have been taken off its seq, and the rest. The rest is volatile so
// that it can be cleared: a copy left in a register would keep a long lazy seq alive.
struct SplitArguments {
  Value taken[kMaxFixedParameters];
  size_t count;
  volatile uint64_t rest;

  Value TakeRest() {
    const Value seq = Value::FromBits(rest);
    rest = 0;
    return seq;
  }
};

// The items of a collection that holds them all in a row; else none.
Values ItemsInRow(Value collection) {
  if (collection.Is(kArraySeqType)) return collection.As<ArraySeq>()->items;
  if (!IsFlatVector(collection) || collection.As<Vector>()->count == 0) return {};
  return VectorRun(collection, 0);
}

[[gnu::noinline]] void TakeArguments(SplitArguments& split, size_t limit) {
  Value seq = split.TakeRest();
  if (const Values row = ItemsInRow(seq); !row.empty() && row.size <= limit) {
    CopyWords(row.data, row.size, split.taken);
    split.count = row.size;
    return;
  }
  seq = Seq(seq);
  size_t count = 0;
  for (; count < limit && !seq.IsNil(); seq = Next(seq)) split.taken[count++] = First(seq);
  // The JVM looks one cell further to count the arguments, and a lazy seq can tell.
  if (!seq.IsNil()) Next(seq);
  split.count = count;
  split.rest = seq.bits;
}

[[gnu::noinline]] Value InvokeWithAll(Value function, SplitArguments& split) {
  GcVector<Value> all(split.taken, split.taken + split.count);
  for (Value argument : Each(split.TakeRest())) all.push_back(argument);
  return InvokeTaking(function, all.data(), all.size());
}

[[gnu::noinline]] Value InvokeWithCopy(Value function, Values arguments) {
  Value few[kMaxFixedParameters];
  GcVector<Value> many(arguments.size > std::size(few) ? arguments.size : 0);
  Value* copy = many.empty() ? few : many.data();
  std::ranges::copy(arguments, copy);
  return InvokeTaking(function, copy, arguments.size);
}

// A predicate such as `<` orders by being asked both ways round.
int64_t CompareByCalling(Value self, Value a, Value b) {
  const Value answer = Invoke(self, a, b);
  if (answer.IsFixnum()) return UncheckedLongToInt(answer.AsFixnum());
  if (answer.IsSmall(SmallKind::kInteger)) return answer.AsSmallInteger();
  if (answer == kTrue) return -1;
  if (answer == kFalse) return Invoke(self, b, a).IsTruthy() ? 1 : 0;
  return UncheckedToInt(CheckReceiver(answer, kNumberType));
}

// What `with-meta` makes of a function.
struct FunctionWithMeta : Object {
  Value function;
  Value meta;
};

Value Unwrapped(Value self) { return self.As<FunctionWithMeta>()->function; }

template <typename... Arguments>
Value InvokeUnwrapped(Value self, Arguments... arguments) {
  return Invoke(Unwrapped(self), arguments...);
}

Value AttachMeta(Value function, Value meta);

constexpr Slots kFunctionWithMetaSlots{
    .meta = [](Value self) { return self.As<FunctionWithMeta>()->meta; },
    .with_meta = [](Value self, Value meta) { return AttachMeta(Unwrapped(self), meta); },
    .compare = CompareByCalling,
    .apply_to = [](Value self, Value arguments) { return Apply(Unwrapped(self), arguments); }};

constinit const Type kFunctionWithMetaType{
    .name = "clojure.lang.AFunction$1",
    .superclass = &kRestFnType,
    .interfaces = kFunctionInterfaces,
    .slots = &kFunctionWithMetaSlots,
    .calls = {InvokeUnwrapped, InvokeUnwrapped, InvokeUnwrapped, InvokeUnwrapped, InvokeUnwrapped,
              [](Value self, Values arguments) { return PassOn(Unwrapped(self), arguments); }}};

Value AttachMeta(Value function, Value meta) {
  auto* wrapper = New<FunctionWithMeta>(kFunctionWithMetaType);
  wrapper->function = function;
  wrapper->meta = meta;
  return wrapper;
}

void CheckVariadicCall(Value self, size_t count) {
  const Type* type = self.object->type;
  if (KILN_LIKELY(type->calls.variadic != nullptr && count >= type->calls.required)) return;
  if (!type->Implements(Interface::kIFn)) ThrowWrongType(self, kIFnType);
  ThrowArity(self, count);
}

}  // namespace

constinit const Type kAFnType{.name = "clojure.lang.AFn", .interfaces = kIFn};
constinit const Type kAFunctionType{
    .name = "clojure.lang.AFunction", .superclass = &kAFnType, .interfaces = kFunctionInterfaces};
constinit const Type kRestFnType{.name = "clojure.lang.RestFn",
                                 .superclass = &kAFunctionType,
                                 .interfaces = kFunctionInterfaces};

constinit const Slots kFunctionSlots{
    .meta = [](Value /*self*/) { return kNil; },
    .with_meta = [](Value self,
                    Value meta) { return meta.IsNil() ? self : AttachMeta(self, meta); },
    .compare = CompareByCalling,
    .apply_to = Apply};

Value InvokeGeneric0(Value self) { return CallsOf(self).invoke_many(self, {}); }

Value InvokeGeneric1(Value self, Value a) {
  Value arguments[] = {a};
  return InvokeMany(self, arguments);
}

Value InvokeGeneric2(Value self, Value a, Value b) {
  Value arguments[] = {a, b};
  return InvokeMany(self, arguments);
}

Value InvokeGeneric3(Value self, Value a, Value b, Value c) {
  Value arguments[] = {a, b, c};
  return InvokeMany(self, arguments);
}

Value InvokeGeneric4(Value self, Value a, Value b, Value c, Value d) {
  Value arguments[] = {a, b, c, d};
  return InvokeMany(self, arguments);
}

Value InvokeVariadic(Value self, Values arguments) {
  CheckVariadicCall(self, arguments.size);
  const Calls& calls = self.object->type->calls;
  Hold(self);
  const Value rest = NewArraySeq(arguments.From(calls.required));
  for (size_t i = calls.required; i < arguments.size; ++i) Release(Scratch(arguments)[i]);
  return calls.variadic(Release(self), Scratch(arguments), rest);
}

Value InvokeWith(Value function, Values arguments) {
  const Calls& calls = CallsOf(function);
  switch (arguments.size) {
    case 0: return calls.invoke0(function);
    case 1: return calls.invoke1(function, arguments[0]);
    case 2: return calls.invoke2(function, arguments[0], arguments[1]);
    case 3: return calls.invoke3(function, arguments[0], arguments[1], arguments[2]);
    case 4: return calls.invoke4(function, arguments[0], arguments[1], arguments[2], arguments[3]);
    default: return InvokeWithCopy(function, arguments);
  }
}

Value InvokeTaking(Value function, Value* arguments, size_t count) {
  const auto take = [arguments](size_t index) { return Release(arguments[index]); };
  switch (count) {
    case 0: return Invoke(function);
    case 1: return Invoke(function, take(0));
    case 2: return Invoke(function, take(0), take(1));
    case 3: return Invoke(function, take(0), take(1), take(2));
    case 4: return Invoke(function, take(0), take(1), take(2), take(3));
    default: return CallsOf(function).invoke_many(function, {arguments, count});
  }
}

Value Apply(Value function, Value arguments) {
  SplitArguments split{};  // cleared, or what earlier calls left here would stay alive
  split.rest = arguments.bits;
  Hold(function);  // A closure may hold the only reference to a seq that it walks.
  CheckStack();
  const Type* type = TypeOf(function);
  if (!type->Implements(Interface::kIFn)) ThrowWrongType(function, kIFnType);
  if (const auto apply_to = type->slots->apply_to; apply_to != nullptr && apply_to != Apply) {
    split.rest = Seq(split.TakeRest()).bits;
    SweepStack(kTakingBytes);
    return apply_to(Release(function), split.TakeRest());
  }
  const Calls& calls = type->calls;
  TakeArguments(split, calls.variadic != nullptr ? calls.required : kMaxFixedParameters);
  if (split.rest == 0) {
    SweepNextFrames<kCallingBytes>();
    return InvokeTaking(Release(function), split.taken, split.count);
  }
  if (calls.variadic == nullptr) return InvokeWithAll(function, split);
  // The function may walk a long seq, whose first cells have just been on the stack.
  SweepStack(kTakingBytes);
  return calls.variadic(Release(function), split.taken, split.TakeRest());
}

}  // namespace kiln
