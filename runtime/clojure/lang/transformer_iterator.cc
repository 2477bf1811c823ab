// The iterator behind `sequence` and `eduction`: it feeds a transducer only as output is asked for.
#include <algorithm>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"

namespace kiln {
namespace {

// The reducing function at the end of the transducer. One input may leave any number of outputs.
// Each access checks the array's own length, so threads that race get wrong items and no worse.
struct Outputs : Object {
  Array* items;
  int64_t count;
  int64_t taken;
};

[[gnu::noinline]] Array* GrowBeyond(Outputs* outputs, int64_t index) {
  Array* items = outputs->items;
  Array* larger = NewArray(kObjectArrayType, 2 * index);
  std::copy_n(items->elements<Value>(), std::min(items->length, index), larger->elements<Value>());
  return outputs->items = Published(larger);
}

Value StartOutputs(Value /*self*/) { return kNil; }
Value FinishOutputs(Value /*self*/, Value result) { return result; }
Value AddOutput(Value self, Value result, Value item) {
  auto* outputs = self.As<Outputs>();
  const int64_t index = __atomic_load_n(&outputs->count, __ATOMIC_RELAXED);
  Array* items = outputs->items;
  if (KILN_UNLIKELY(index >= items->length)) items = GrowBeyond(outputs, index);
  items->elements<Value>()[index] = Published(item);
  outputs->count = index + 1;
  return result;
}

constinit const Type kOutputsType =
    FunctionType("clojure.lang.TransformerIterator$1",
                 {.invoke0 = StartOutputs, .invoke1 = FinishOutputs, .invoke2 = AddOutput});

struct TransformingIterator : Object {
  Value step;  // nil once it has been completed
  Outputs* outputs;
  GcVector<Value> sources;
};

// Passes the next item of every source to the transducer. Returns whether it may take more.
bool Feed(const TransformingIterator& iterator) {
  for (Value source : iterator.sources) {
    if (!SlotsOf(source).has_next(source)) return false;
  }
  if (iterator.sources.size() == 1) {
    const Value source = iterator.sources[0];
    return !IsReduced(Invoke(iterator.step, kNil, SlotsOf(source).next(source)));
  }
  GcVector<Value> arguments = {kNil};
  for (Value source : iterator.sources) arguments.push_back(SlotsOf(source).next(source));
  return !IsReduced(InvokeWith(iterator.step, arguments));
}

bool HasOutput(Value self) {
  CheckStack();
  auto* iterator = self.As<TransformingIterator>();
  Outputs* outputs = iterator->outputs;
  while (outputs->taken >= outputs->count) {
    if (iterator->step.IsNil()) return false;
    outputs->count = outputs->taken = 0;
    if (!Feed(*iterator)) Invoke(std::exchange(iterator->step, kNil), kNil);
  }
  return true;
}

Value TakeOutput(Value self) {
  if (!HasOutput(self)) ThrowNew(kNoSuchElementExceptionType, "The iterator has no more items");
  Outputs* outputs = self.As<TransformingIterator>()->outputs;
  return std::exchange(ElementOf<Value>(outputs->items, outputs->taken++), kNil);
}

constexpr Slots kIteratorSlots{.next = TakeOutput, .has_next = HasOutput};
constinit const Type kTransformingIteratorType{
    .name = "clojure.lang.TransformerIterator", .interfaces = kIterator, .slots = &kIteratorSlots};

}  // namespace

Value NewOutputs() {
  auto* outputs = New<Outputs>(kOutputsType);
  outputs->items = NewArray(kObjectArrayType, 2);
  return outputs;
}

// `step` is what the transducer has made of `outputs`.
Value NewTransformingIterator(Value iterators, Value outputs, Value step) {
  auto* iterator = GcNew<TransformingIterator>();
  iterator->type = &kTransformingIteratorType;
  iterator->outputs = Expect<Outputs>(outputs, kOutputsType);
  for (Value source : Each(iterators)) {
    iterator->sources.push_back(CheckReceiver(source, kIteratorType));
  }
  iterator->step = CheckReceiver(step, kIFnType);
  return iterator;
}

extern const Type kTransducersType;
constinit const Type kTransducersType{.name = "kiln.lang.Transducers"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static Object outputs()", NewOutputs),
    KILN_MEMBER("static Iterator iterator(Object, Object, Object)", NewTransformingIterator),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kTransducersType, kMembers)};

}  // namespace

KILN_MODULE(Transducers, kClasses);

}  // namespace kiln
