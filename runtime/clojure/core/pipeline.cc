// Fused sequence pipelines. Where `(map f coll)` and its kin go straight into one consumer, the
// compiler builds these stages in place of lazy seqs (transpiler/passes/fuse_sequences.cc).
//
// A stage does what its lazy seq would, at the same moments and in the same chunks, so effects and
// exceptions keep their order. It only makes no cells: it hands its consumer one run of items at a
// time. Each stage is pulled by one consumer, once. Keep each in step with the arity that
// names it as its :kiln/stage. The case optimizer/fusion_pairs compares them with the JVM.
#include "runtime/clojure/core/pipeline.h"

#include "runtime/core/collections/seq.h"
#include "runtime/core/collections/vector.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

struct Stage : RunSource {
  bool is_chunk;

  Stage* input;
  Value argument;  // the function, or how many are left to take
  int64_t index;
  Value item;     // holds a run of one
  Value* buffer;  // holds a chunk
  size_t capacity;

  // Of a source: the collection that is left, and the cell whose `rest` has yet to be taken.
  Value remaining;
  Value cell;

  bool YieldOne(Value value) {
    item = value;
    run = {&item, 1};
    is_chunk = false;
    return true;
  }

  bool YieldRunOf(const Stage& other) {
    item = other.item;
    run = other.run;
    is_chunk = other.is_chunk;
    return true;
  }

  Value* Reserve(size_t size) {
    if (size > capacity) {
      buffer = static_cast<Value*>(Allocate(size * sizeof(Value)));
      capacity = size;
    }
    return buffer;
  }

  // A lazy seq takes the `rest` of its input's cell at a point of its own. That runs code only for
  // a cell that computes its successor, so it matters only at a source.
  KILN_INLINE void TakeRest() {
    if (cell.IsNil()) return;
    const Slots& slots = *cell.object->type->slots;
    remaining = is_chunk ? slots.chunked_more(cell) : slots.more(cell);
    cell = kNil;
  }
};

bool PullNothing(RunSource& /*ended*/) { return false; }

template <typename T, bool (*Pull)(T&)>
bool PullAs(RunSource& stage) {
  return Pull(static_cast<T&>(stage));
}

void ReadChunk(Stage& source, Value chunk) {
  if (chunk.Is(kArrayChunkType)) {
    source.item = chunk;  // Its owner keeps the items alive.
    source.run = chunk.As<ArrayChunk>()->items;
    return;
  }
  const auto size = static_cast<size_t>(Count(chunk));
  Value* items = source.Reserve(size);
  for (size_t i = 0; i < size; ++i) {
    items[i] =
        chunk.Is(kLongChunkType) ? BoxLong(chunk.As<LongChunk>()->numbers.At(i)) : Nth(chunk, i);
  }
  source.run = {items, size};
}

bool PullSource(Stage& source) {
  CheckStack();
  if (source.remaining.Is(kStageType)) {
    Stage& inner = *source.remaining.As<Stage>();
    return inner.Pull() && source.YieldRunOf(inner);
  }
  do {
    source.TakeRest();
    if (IsFlatVector(source.remaining) && Count(source.remaining) > 0) {
      source.item = source.remaining;
      source.remaining = kNil;
      source.run = VectorRun(source.item, 0);
      return source.is_chunk = true;
    }
    source.cell = Seq(Release(source.remaining));
    if (source.cell.IsNil()) return false;
    const Type& type = *source.cell.object->type;
    if (!type.Implements(Interface::kIChunkedSeq))
      return source.YieldOne(type.slots->first(source.cell));
    source.is_chunk = true;
    ReadChunk(source, type.slots->chunked_first(source.cell));
  } while (source.run.empty());
  return true;
}

template <auto Pull, typename T = Stage>
T* NewStage() {
  auto* stage = New<T>(kStageType);
  stage->pull = PullAs<T, Pull>;
  return stage;
}

Stage* NewSource(Value collection) {
  Stage* source = NewStage<PullSource>();
  source->remaining = collection;
  return source;
}

template <auto Pull, typename T = Stage>
T* NewStage(Value argument, Value input) {
  T* stage = NewStage<Pull, T>();
  stage->argument = argument;
  stage->input = input.Is(kStageType) ? input.As<Stage>() : NewSource(input);
  return stage;
}

// What a Step gives to end the sequence.
constexpr Value kEnd = Value::FromBits(kAbsent.bits + 1);

// `Step` gives what becomes of an item, or kAbsent to drop it. Chunks stay chunks.
template <Value (*Step)(Stage&, Value), bool kTakesRestFirst = false>
bool PullTransformed(Stage& stage) {
  for (Stage& input = *stage.input; input.Pull();) {
    if (!input.is_chunk) {
      if (kTakesRestFirst) input.TakeRest();
      const Value result = Step(stage, input.item);
      if (result == kEnd) return false;
      input.TakeRest();
      if (result != kAbsent) return stage.YieldOne(result);
      continue;
    }
    Value* results = stage.Reserve(input.run.size);
    stage.run = {results, 0};
    stage.is_chunk = true;
    for (const Value item : input.run) {
      const Value result = Step(stage, item);
      if (KILN_UNLIKELY(result == kEnd)) {
        stage.pull = PullNothing;
        return !stage.run.empty();
      }
      results[stage.run.size] = result;
      stage.run.size += result != kAbsent ? 1 : 0;
    }
    input.TakeRest();
    if (!stage.run.empty()) return true;
  }
  return false;
}

Value AbsentIfNil(Value value) { return value.IsNil() ? kAbsent : value; }
Value MapStep(Stage& stage, Value item) { return Invoke(stage.argument, item); }
Value KeepStep(Stage& stage, Value item) { return AbsentIfNil(MapStep(stage, item)); }
Value MapIndexedStep(Stage& stage, Value item) {
  return Invoke(stage.argument, BoxLong(stage.index++), item);
}
Value KeepIndexedStep(Stage& stage, Value item) { return AbsentIfNil(MapIndexedStep(stage, item)); }
template <bool kKeeps>
Value FilterStep(Stage& stage, Value item) {
  return MapStep(stage, item).IsTruthy() == kKeeps ? item : kAbsent;
}

// The functions of a `for` report a failed :when or :while by these keywords.
bool IsSkip(Value result) { return result == KILN_KEYWORD("clojure.core/skip"); }
bool IsStop(Value result) { return result == KILN_KEYWORD("clojure.core/stop"); }

Value ForStep(Stage& stage, Value item) {
  const Value result = MapStep(stage, item);
  if (!IsKeyword(result)) return result;
  return IsSkip(result) ? kAbsent : IsStop(result) ? kEnd : result;
}

// Reads the input one item at a time, as `first` and `rest` do; kAbsent at its end. The caller
// calls FinishItem where the lazy seq takes the `rest`.
Value NextItem(Stage& input) {
  if (input.run.size > 1) {
    input.run = input.run.From(1);
  } else if (!input.Pull()) {
    input.run = {};
    input.pull = PullNothing;
    return kAbsent;
  }
  return input.run[0];
}

void FinishItem(Stage& input) {
  if (input.run.size == 1) input.TakeRest();
}

bool PullTaken(Stage& stage) {
  if (!Greater(stage.argument, Fixnum(0))) return false;
  const Value item = NextItem(*stage.input);
  if (item == kAbsent) return false;
  stage.argument = Subtract(stage.argument, Fixnum(1));
  FinishItem(*stage.input);
  return stage.YieldOne(item);
}

bool PullTakenWhile(Stage& stage) {
  const Value item = NextItem(*stage.input);
  if (item == kAbsent || !MapStep(stage, item).IsTruthy()) return false;
  FinishItem(*stage.input);
  return stage.YieldOne(item);
}

// `iterate`, which calls its function only when the next item is wanted.
bool PullIterated(Stage& stage) {
  return stage.YieldOne(stage.index++ == 0 ? stage.item : MapStep(stage, stage.item));
}

// `(range)`. No program lives to count past the longs.
bool PullNatural(Stage& stage) { return stage.YieldOne(BoxLong(stage.index++)); }

// Reads from one collection after another.
struct Concatenation : Stage {
  Stage* current;

  bool YieldCurrent() {
    current->TakeRest();
    return YieldRunOf(*current);
  }
};

// An outer level of a `for`.
bool PullGroups(Concatenation& stage) {
  for (bool has_run = stage.current->Pull(); !has_run;) {
    const Value item = NextItem(*stage.input);
    if (item == kAbsent) return false;
    stage.current->remaining = MapStep(stage, item);
    if (IsStop(stage.current->remaining)) return false;
    has_run = stage.current->Pull();
    FinishItem(*stage.input);
  }
  return stage.YieldCurrent();
}

// `mapcat` is `apply concat`, which reads four collections ahead at once, and later one.
struct Lookahead : Concatenation {
  static constexpr size_t kLength = 4;

  Value queue[kLength];  // by position; kAbsent past the end
  size_t queued;
  size_t started;

  void ReadAhead(size_t count) {
    for (; queued < count; ++queued) {
      queue[queued % kLength] = NextItem(*input);
      // The input is a stage of our own, and must not keep the head of what it has handed over.
      input->item = kNil;
      if (input->is_chunk && !input->run.empty())
        input->buffer[input->run.data - input->buffer] = kNil;
    }
  }
};

bool PullConcatenated(Lookahead& stage) {
  Stage& current = *stage.current;
  while (!current.Pull()) {
    current.remaining = Release(stage.queue[stage.started++ % Lookahead::kLength]);
    if (current.remaining == kAbsent) return false;
    stage.ReadAhead(stage.started + 1);
  }
  return stage.YieldCurrent();
}

// One of the collections of a `map` over several. A vector is read by index, and makes no seq.
struct Lane {
  static constexpr int64_t kNotIndexed = -1;

  Value collection;
  int64_t index;

  static Lane Over(Value collection) {
    return {collection, IsPlainVector(collection) ? 0 : kNotIndexed};
  }

  // These three are `seq`, `first` and `rest`.
  KILN_INLINE bool HasItem() {
    if (index != kNotIndexed) return index < collection.As<Vector>()->count;
    collection = Seq(Release(collection));
    return !collection.IsNil();
  }
  KILN_INLINE Value Item() const {
    return index != kNotIndexed ? VectorRun(collection, index)[0] : First(collection);
  }
  KILN_INLINE void Advance() {
    if (index != kNotIndexed) {
      ++index;
    } else {
      collection = Rest(collection);
    }
  }
};

template <size_t kCount>
struct Zip : Stage {
  Lane lanes[kCount];
};

template <size_t... kLane>
bool PullZipped(Zip<sizeof...(kLane)>& stage) {
  CheckStack();
  const bool has_item[] = {stage.lanes[kLane].HasItem()...};
  if (!(has_item[kLane] && ...)) return false;
  const Value items[] = {stage.lanes[kLane].Item()...};
  const Value result = Invoke(stage.argument, items[kLane]...);
  (stage.lanes[kLane].Advance(), ...);
  return stage.YieldOne(result);
}

template <size_t... kLane>
Value NewZip(Value f, auto... collections) {
  using T = Zip<sizeof...(kLane)>;
  auto* stage = New<T>(kStageType);
  stage->pull = PullAs<T, PullZipped<kLane...>>;
  stage->argument = f;
  ((stage->lanes[kLane] = Lane::Over(collections)), ...);
  return stage;
}

}  // namespace

Value FusedMap2(Value f, Value a, Value b) { return NewZip<0, 1>(f, a, b); }
Value FusedMap3(Value f, Value a, Value b, Value c) { return NewZip<0, 1, 2>(f, a, b, c); }
Value FusedMap(Value f, Value input) { return NewStage<PullTransformed<MapStep>>(f, input); }
Value FusedKeep(Value f, Value input) { return NewStage<PullTransformed<KeepStep>>(f, input); }
Value FusedMapIndexed(Value f, Value input) {
  return NewStage<PullTransformed<MapIndexedStep>>(f, input);
}
Value FusedKeepIndexed(Value f, Value input) {
  return NewStage<PullTransformed<KeepIndexedStep>>(f, input);
}
Value FusedFilter(Value f, Value input) {
  return NewStage<PullTransformed<FilterStep<true>, true>>(f, input);
}
Value FusedRemove(Value f, Value input) {
  return NewStage<PullTransformed<FilterStep<false>, true>>(f, input);
}
Value FusedTake(Value count, Value input) { return NewStage<PullTaken>(count, input); }
Value FusedTakeWhile(Value f, Value input) { return NewStage<PullTakenWhile>(f, input); }
Value FusedForItems(Value f, Value input) { return NewStage<PullTransformed<ForStep>>(f, input); }

Value FusedNaturals() { return NewStage<PullNatural>(); }

Value FusedIterate(Value f, Value seed) {
  Stage* stage = NewStage<PullIterated>();
  stage->argument = CheckCast(f, kIFnType);
  stage->item = seed;
  return stage;
}

Value FusedForGroups(Value f, Value input) {
  auto* stage = NewStage<PullGroups, Concatenation>(f, input);
  stage->current = NewSource(kNil);
  return stage;
}

Value FusedMapcat(Value f, Value input) {
  auto* stage = NewStage<PullConcatenated, Lookahead>(kNil, FusedMap(f, input));
  stage->current = NewSource(kNil);
  stage->ReadAhead(Lookahead::kLength);
  return stage;
}

constinit const Type kPipelinesType{.name = "kiln.lang.Pipelines"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static Object map(Object, Object)", FusedMap, kAllocates),
    KILN_MEMBER("static Object map(Object, Object, Object)", FusedMap2),
    KILN_MEMBER("static Object map(Object, Object, Object, Object)", FusedMap3),
    KILN_MEMBER("static Object keep(Object, Object)", FusedKeep),
    KILN_MEMBER("static Object mapIndexed(Object, Object)", FusedMapIndexed),
    KILN_MEMBER("static Object keepIndexed(Object, Object)", FusedKeepIndexed),
    KILN_MEMBER("static Object filter(Object, Object)", FusedFilter, kAllocates),
    KILN_MEMBER("static Object remove(Object, Object)", FusedRemove, kAllocates),
    KILN_MEMBER("static Object take(Object, Object)", FusedTake),
    KILN_MEMBER("static Object takeWhile(Object, Object)", FusedTakeWhile),
    KILN_MEMBER("static Object mapcat(Object, Object)", FusedMapcat),
    KILN_MEMBER("static Object naturals()", FusedNaturals),
    KILN_MEMBER("static Object iterate(Object, Object)", FusedIterate),
    KILN_MEMBER("static Object forItems(Object, Object)", FusedForItems),
    KILN_MEMBER("static Object forGroups(Object, Object)", FusedForGroups),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kPipelinesType, kMembers)};

}  // namespace

KILN_MODULE(Pipelines, kClasses);

}  // namespace kiln
