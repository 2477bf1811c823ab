// The iterator behind `sequence` and `eduction`, which feeds a transducer only as output is asked
// for. Its buffer also holds the groups of the transducers that partition.
#include <algorithm>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/runs.h"
#include "runtime/core/collections/seq.h"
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

// Returns how many there are now.
KILN_INLINE int64_t Append(Outputs* outputs, Value item) {
  const int64_t index = __atomic_load_n(&outputs->count, __ATOMIC_RELAXED);
  Array* items = outputs->items;
  if (KILN_UNLIKELY(index >= items->length)) items = GrowBeyond(outputs, index);
  items->elements<Value>()[index] = Published(item);
  return outputs->count = index + 1;
}

Value AddOutput(Value self, Value result, Value item) {
  Append(self.As<Outputs>(), item);
  return result;
}

constinit const Type kOutputsType =
    FunctionType("clojure.lang.TransformerIterator$1",
                 {.invoke0 = StartOutputs, .invoke1 = FinishOutputs, .invoke2 = AddOutput});

struct TransformingIterator : Object {
  Value step;  // nil once it has been completed
  Outputs* outputs;
  Value source;  // an iterator, or a vector of several
};

// These pass the next item of every source to the transducer, and return whether it may take more.
[[gnu::noinline]] bool FeedSeveral(const TransformingIterator& iterator) {
  for (Value source : Each(iterator.source)) {
    if (!SlotsAs(source, kIteratorType).has_next(source)) return false;
  }
  GcVector<Value> arguments = {kNil};
  for (Value source : Each(iterator.source)) arguments.push_back(SlotsOf(source).next(source));
  return !IsReduced(InvokeWith(iterator.step, arguments));
}

KILN_INLINE bool Feed(const TransformingIterator& iterator) {
  const Value source = iterator.source;
  if (KILN_UNLIKELY(!IsObjectWith(source, Interface::kIterator))) return FeedSeveral(iterator);
  const Value item = NextOrAbsent(source);
  return item != kAbsent && !IsReduced(Invoke(iterator.step, kNil, item));
}

[[gnu::noinline]] bool FeedUntilOutput(Value self) {
  CheckStack();
  auto* iterator = self.As<TransformingIterator>();
  Outputs* outputs = iterator->outputs;
  outputs->count = outputs->taken = 0;
  while (outputs->taken >= outputs->count) {
    if (iterator->step.IsNil()) return false;
    if (!Feed(*iterator)) Invoke(std::exchange(iterator->step, kNil), kNil);
  }
  return true;
}

bool HasOutput(Value self) {
  const Outputs* outputs = self.As<TransformingIterator>()->outputs;
  return outputs->taken < outputs->count || FeedUntilOutput(self);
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
  constexpr int64_t kFirstCapacity = 4;
  auto* outputs = New<Outputs>(kOutputsType);
  outputs->items = NewArray(kObjectArrayType, kFirstCapacity);
  return outputs;
}

int64_t AppendOutput(Value outputs, Value item) {
  return Append(Expect<Outputs>(outputs, kOutputsType), item);
}

// Empties the buffer into a vector.
Value DrainOutputs(Value buffer) {
  auto* outputs = Expect<Outputs>(buffer, kOutputsType);
  Array* array = outputs->items;
  const int64_t count = std::min(std::exchange(outputs->count, 0), array->length);
  const Value vector = NewVector({array->elements<Value>(), static_cast<size_t>(count)});
  std::fill_n(array->elements<Value>(), count, kNil);
  return vector;
}

// `step` is what the transducer has made of `outputs`.
Value NewTransformingIterator(Value source, Value outputs, Value step) {
  auto* iterator = New<TransformingIterator>(kTransformingIteratorType);
  iterator->outputs = Expect<Outputs>(outputs, kOutputsType);
  iterator->source = IsVector(source) ? source : CheckReceiver(source, kIteratorType);
  iterator->step = CheckReceiver(step, kIFnType);
  return iterator;
}

extern const Type kTransducersType;
constinit const Type kTransducersType{.name = "kiln.lang.Transducers"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static Object outputs()", NewOutputs),
    KILN_MEMBER("static long append(Object, Object)", AppendOutput, kInert),
    KILN_MEMBER("static Object drain(Object)", DrainOutputs, kInert),
    KILN_MEMBER("static Iterator iterator(Object, Object, Object)", NewTransformingIterator),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kTransducersType, kMembers)};

}  // namespace

KILN_MODULE(Transducers, kClasses);

}  // namespace kiln
