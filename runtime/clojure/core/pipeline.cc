// Fused sequence pipelines. Where `(map f coll)` and the like go straight into one consumer, the
// compiler builds these stages in place of lazy seqs (transpiler/passes/fuse_sequences.cc).
//
// A stage does what its lazy seq would, at the same moments and in the same chunks, so effects and
// exceptions keep their order. It only makes no cells: it hands its consumer one run of items at a
// time. Each stage is pulled by one consumer, once. Keep each in step with the arity that
// names it as its :kiln/stage. The case optimizer/fusion_pairs compares them with the JVM.
// A few functions have only their stage, and make their lazy seq of it by SeqOfStage.
#include "runtime/clojure/core/pipeline.h"

#include "runtime/clojure/core/stage.h"
#include "runtime/core/collections/hash_trie.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

void ReadChunk(Stage& source) {
  source.is_chunk = true;
  source.run = RunAtHand(source.cell);
  if (!source.run.empty()) {
    source.item = OwnerOfChunk(source.cell);
    return;
  }
  const Value chunk = SlotsOf(source.cell).chunked_first(source.cell);
  if (chunk.Is(kArrayChunkType)) {
    source.item = chunk;  // Its owner keeps the items alive.
    source.run = chunk.As<ArrayChunk>()->items;
    return;
  }
  const auto size = static_cast<size_t>(Count(chunk));
  Value* items = source.Reserve(size);
  for (size_t i = 0; i < size; ++i) items[i] = ItemOfChunk(chunk, i);
  source.run = {items, size};
}

bool PullSource(Stage& source);

// Of a source that has copied some items into its buffer. They are not a chunk.
bool PullCopied(Stage& source) {
  const Value item = Release(source.buffer[source.index++]);
  if (static_cast<size_t>(source.index) == source.copied) source.pull = PullAs<Stage, PullSource>;
  return source.YieldOne(item);
}

// What is not chunked.
KILN_INLINE bool ReadSingly(Stage& source) {
  const Type* type = source.cell.object->type;
  if (type == &kConsType) return source.YieldOne(source.cell.As<ConsCell>()->first);
  if (type == &kPersistentListType || type == &kStringSeqType ||
      !type->Implements(Interface::kCounted)) {
    source.copied = TakeFromSeq(source.cell, source.Reserve(kFewItems), kFewItems);
    if (source.copied > 0) {
      source.remaining = Release(source.cell);
      source.index = 0;
      source.pull = PullAs<Stage, PullCopied>;
      return PullCopied(source);
    }
  }
  return source.YieldOne(type->slots->first(source.cell));
}

bool PullSource(Stage& source) {
  CheckStack();
  if (source.remaining.Is(kStageType)) {
    Stage& inner = *source.remaining.As<Stage>();
    return inner.Pull() && source.YieldRunOf(inner);
  }
  do {
    source.TakeRest();
    if (source.remaining.IsNil()) return false;
    if (IsFlatVector(source.remaining) && source.remaining.As<Vector>()->count > 0) {
      source.item = source.remaining;
      source.remaining = kNil;
      source.run = VectorRun(source.item, 0);
      return source.is_chunk = true;
    }
    source.cell = Seq(Release(source.remaining));
    if (source.cell.IsNil()) return false;
    if (!source.cell.object->type->Implements(Interface::kIChunkedSeq)) return ReadSingly(source);
    ReadChunk(source);
  } while (source.run.empty());
  return true;
}

Stage* StageOverMany(Value input) {
  if (input.Is(kStageType)) return input.As<Stage>();
  Stage* source = NewRefillableSource();
  source->remaining = input;
  return source;
}

// What a Step gives to end the sequence.
constexpr Value kEnd = Value::FromBits(kAbsent.bits + 1);

// `Step` gives what becomes of an item, or kAbsent to drop it. `items` may be the stage's buffer.
template <Value (*Step)(Stage&, Value)>
KILN_INLINE void TransformChunk(Stage& stage, Values items) {
  Value* results = stage.Reserve(items.size);
  size_t count = 0;
  for (const Value item : items) {
    const Value result = Step(stage, item);
    if (KILN_UNLIKELY(result == kEnd)) {
      stage.pull = nullptr;
      break;
    }
    results[count] = result;
    count += result != kAbsent ? 1 : 0;
  }
  stage.run = {results, count};
  stage.is_chunk = true;
}

// Chunks stay chunks.
template <Value (*Step)(Stage&, Value), bool kTakesRestFirst>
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
    TransformChunk<Step>(stage, input.run);
    if (stage.pull == nullptr) return !stage.run.empty();
    input.TakeRest();
    if (!stage.run.empty()) return true;
  }
  return false;
}

// A flat vector is one chunk, and needs no source: the stage starts with a copy in its buffer.
template <Value (*Step)(Stage&, Value)>
bool PullTransformedCopy(Stage& stage) {
  CheckStack();
  stage.pull = nullptr;
  TransformChunk<Step>(stage, {stage.buffer, stage.capacity});
  return !stage.run.empty();
}

// Nor do a few items that are no chunk. `copied` counts those that have been read.
template <Value (*Step)(Stage&, Value)>
bool PullTransformedFew(Stage& stage) {
  CheckStack();
  while (stage.copied < stage.capacity) {
    const Value result = Step(stage, Release(stage.buffer[stage.copied++]));
    if (result == kEnd) break;
    if (result == kAbsent) continue;
    if (stage.copied == stage.capacity) stage.pull = nullptr;
    return stage.YieldOne(result);
  }
  return false;
}

template <Value (*Step)(Stage&, Value), bool kTakesRestFirst = false>
Value NewTransformation(Value f, Value input) {
  Stage* stage;
  if (IsFlatVector(input)) {
    const Values items = VectorRun(input, 0);
    stage = NewStage<PullTransformedCopy<Step>>(items.size);
    CopyWords(items.data, items.size, stage->buffer);
  } else if (const int64_t count = CountIfFew(input); count != kNotFew) {
    stage = NewStage<PullTransformedFew<Step>>(count);
    CopyFewItems(input, stage->buffer);
  } else {
    stage = NewStage<PullTransformed<Step, kTakesRestFirst>>();
    stage->input = StageOverMany(input);
  }
  stage->argument = f;
  return stage;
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

// The functions of a `for` report a failed :when by a keyword.
bool IsSkip(Value result) { return result == KILN_KEYWORD("clojure.core/skip"); }

Value ForStep(Stage& stage, Value item) {
  const Value result = MapStep(stage, item);
  if (!IsKeyword(result)) return result;
  return IsSkip(result) ? kAbsent : IsStopOfFor(result) ? kEnd : result;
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

struct Distinction : Stage {
  HashTrie seen;  // which the stage owns, and so changes in place
};

// The collection waits in `argument`, unless it is a seq.
bool PullDistinct(Distinction& stage) {
  // As on the JVM, it takes only what `nth` does, and so no set or map.
  if (!stage.argument.IsNil()) NthOr(Release(stage.argument), 0, kNil);
  for (Stage& input = *stage.input;;) {
    const Value item = NextItem(input);
    if (item == kAbsent) return false;
    const int32_t count = stage.seen.count;
    stage.seen.Put(item, item, &stage);
    FinishItem(input);
    if (stage.seen.count > count) return stage.YieldOne(item);
  }
}

// The thunk of every cell of a lazy seq over a stage that yields no chunks.
struct StageThunk : Object {
  Value stage;
};

// The thunk is empty while it runs. So, like a `lazy-seq` with its locals cleared, it ends the seq
// if it is called again from within, or after it has thrown; and only one cell can ever pull.
Value PullCell(Value self) {
  const Value stage = Release(self.As<StageThunk>()->stage);
  if (stage.IsNil() || !stage.As<Stage>()->Pull()) return kNil;
  const Value cell = NewCons(Release(stage.As<Stage>()->item), NewLazySeq(self));
  self.As<StageThunk>()->stage = stage;
  return cell;
}

constinit const Type kStageThunkType{
    .name = "kiln.lang.StageThunk", .interfaces = kIFn, .calls = {.invoke0 = PullCell}};

}  // namespace

bool IsStopOfFor(Value result) { return result == KILN_KEYWORD("clojure.core/stop"); }

Stage* NewRefillableSource() { return NewStage<PullSource>(); }

Stage* StageOver(Value input) {
  const int64_t count = CountIfFew(input);
  if (count <= 0) return StageOverMany(input);
  Stage* source = NewStage<PullCopied>(count);
  CopyFewItems(input, source->buffer);
  source->copied = count;
  return source;
}

Value SeqOfStage(Value stage) {
  auto* thunk = New<StageThunk>(kStageThunkType);
  thunk->stage = Expect<Stage>(stage, kStageType);
  return NewLazySeq(thunk);
}

Value FusedMap(Value f, Value input) { return NewTransformation<MapStep>(f, input); }
Value FusedKeep(Value f, Value input) { return NewTransformation<KeepStep>(f, input); }
Value FusedMapIndexed(Value f, Value input) { return NewTransformation<MapIndexedStep>(f, input); }
Value FusedKeepIndexed(Value f, Value input) {
  return NewTransformation<KeepIndexedStep>(f, input);
}
Value FusedFilter(Value f, Value input) {
  return NewTransformation<FilterStep<true>, true>(f, input);
}
Value FusedRemove(Value f, Value input) {
  return NewTransformation<FilterStep<false>, true>(f, input);
}
Value FusedTake(Value count, Value input) { return NewStage<PullTaken>(count, input); }
Value FusedTakeWhile(Value f, Value input) { return NewStage<PullTakenWhile>(f, input); }
Value FusedForItems(Value f, Value input) { return NewTransformation<ForStep>(f, input); }

Value FusedNaturals() { return NewStage<PullNatural>(); }

Value FusedIterate(Value f, Value seed) {
  Stage* stage = NewStage<PullIterated>();
  stage->argument = CheckCast(f, kIFnType);
  stage->item = seed;
  return stage;
}

Value FusedDistinct(Value input) {
  const bool is_seq = input.Is(kStageType) || IsSeq(input);
  auto* stage = NewStage<PullDistinct, Distinction>(is_seq ? kNil : input, input);
  stage->seen = HashTrie::Empty(1);
  return stage;
}

extern const Type kStagesType;
constinit const Type kStagesType{.name = "kiln.lang.Stages"};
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
    KILN_MEMBER("static Object concat(Object, Object)", FusedConcat),
    KILN_MEMBER("static Object interleave(Object, Object)", FusedInterleave),
    KILN_MEMBER("static Object distinct(Object)", FusedDistinct),
    KILN_MEMBER("static Object treeSeq(Object, Object, Object)", FusedTreeSeq),
    KILN_MEMBER("static Object flatten(Object)", FusedFlatten),
};
constexpr Member kStagesMembers[] = {KILN_MEMBER("static Object seq(Object)", SeqOfStage)};
constexpr HostClass kClasses[] = {KILN_CLASS(kPipelinesType, kMembers),
                                  KILN_CLASS(kStagesType, kStagesMembers)};

}  // namespace

KILN_MODULE(Pipelines, kClasses);

}  // namespace kiln
