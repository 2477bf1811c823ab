// The stages that read from several collections: in turn, side by side, or nested.
#include "runtime/clojure/core/pipeline.h"
#include "runtime/clojure/core/stage.h"

namespace kiln {
namespace {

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
    stage.current->remaining = Invoke(stage.argument, item);
    if (IsStopOfFor(stage.current->remaining)) return false;
    has_run = stage.current->Pull();
    FinishItem(*stage.input);
  }
  return stage.YieldCurrent();
}

// `concat` of two. The second waits in `argument`, and then takes the place of the first.
bool PullBoth(Concatenation& stage) {
  while (!stage.current->Pull()) {
    if (stage.argument.IsNil()) return false;
    stage.current = StageOver(Release(stage.argument));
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

template <auto Pull>
Value NewZip(Value f, auto... collections) {
  auto* stage = NewStage<Pull, Zip<sizeof...(collections)>>();
  stage->argument = f;
  Lane* lane = stage->lanes;
  ((*lane++ = Lane::Over(collections)), ...);
  return stage;
}

// `interleave` of two. Every second item waits in `argument`.
bool PullInterleaved(Zip<2>& stage) {
  if (stage.index++ % 2 != 0) return stage.YieldOne(Release(stage.argument));
  CheckStack();
  auto& [a, b] = stage.lanes;
  const bool has_a = a.HasItem();
  if (!b.HasItem() || !has_a) return false;
  stage.YieldOne(a.Item());
  stage.argument = b.Item();
  a.Advance();
  b.Advance();
  return true;
}

// The children of one node that have yet to be visited.
struct Siblings {
  Lane lane;  // a vector, or else a seq or nil
  Siblings* outer;

  bool HasNode() const {
    return lane.index == Lane::kNotIndexed ? !lane.collection.IsNil()
                                           : lane.index < lane.collection.As<Vector>()->count;
  }
};

// A depth-first walk. The JVM's is a `mapcat` at each level, so it reads lazy children as far
// ahead.
struct TreeWalk : Stage {
  Value children;
  Siblings siblings;

  void Descend(Value nodes) {
    if (siblings.HasNode()) {
      auto* saved = static_cast<Siblings*>(Allocate(sizeof(Siblings)));
      *saved = siblings;
      siblings.outer = saved;
    }
    if (IsPlainVector(nodes)) {
      siblings.lane = {nodes, 0};
    } else if (nodes.Is(kVectorSeqType)) {
      siblings.lane = {nodes.As<IndexedSeq>()->source, nodes.As<IndexedSeq>()->index};
    } else if (const int64_t count = CountIfFew(nodes); count != kNotFew) {
      siblings.lane = {VectorOfFew(nodes, count), 0};
    } else {
      siblings.lane = {SeqReadAhead(nodes), Lane::kNotIndexed};
    }
  }

  // kAbsent at the end.
  Value NextNode() {
    CheckStack();
    if (!siblings.HasNode()) {
      if (siblings.outer == nullptr) return kAbsent;
      siblings = *siblings.outer;
    }
    Lane& lane = siblings.lane;
    const Value node = lane.Item();
    if (lane.index == Lane::kNotIndexed) {
      lane.collection = Seq(Rest(lane.collection));
    } else {
      ++lane.index;
    }
    return node;
  }
};

// The root waits in `item`.
bool PullNode(TreeWalk& stage) {
  if (stage.index++ > 0) stage.item = stage.NextNode();
  if (stage.item == kAbsent) return false;
  if (Invoke(stage.argument, stage.item).IsTruthy())
    stage.Descend(Invoke(stage.children, stage.item));
  return stage.YieldOne(stage.item);
}

bool PullLeaf(TreeWalk& stage) {
  while (IsObjectWith(stage.item = stage.NextNode(), Interface::kSequential)) {
    stage.Descend(Release(stage.item));
  }
  return stage.item != kAbsent && stage.YieldOne(stage.item);
}

template <auto Pull>
TreeWalk* NewTreeWalk() {
  auto* stage = NewStage<Pull, TreeWalk>();
  stage->siblings.lane = {kNil, Lane::kNotIndexed};
  return stage;
}

}  // namespace

Value FusedMap2(Value f, Value a, Value b) { return NewZip<PullZipped<0, 1>>(f, a, b); }
Value FusedMap3(Value f, Value a, Value b, Value c) {
  return NewZip<PullZipped<0, 1, 2>>(f, a, b, c);
}
Value FusedInterleave(Value a, Value b) { return NewZip<PullInterleaved>(kNil, a, b); }

Value FusedConcat(Value a, Value b) {
  auto* stage = NewStage<PullBoth, Concatenation>();
  stage->current = StageOver(a);
  stage->argument = b;
  return stage;
}

Value FusedForGroups(Value f, Value input) {
  auto* stage = NewStage<PullGroups, Concatenation>(f, input);
  stage->current = NewRefillableSource();
  return stage;
}

Value FusedMapcat(Value f, Value input) {
  auto* stage = NewStage<PullConcatenated, Lookahead>(kNil, FusedMap(f, input));
  stage->current = NewRefillableSource();
  stage->ReadAhead(Lookahead::kLength);
  return stage;
}

Value FusedTreeSeq(Value is_branch, Value children, Value root) {
  TreeWalk* stage = NewTreeWalk<PullNode>();
  stage->argument = is_branch;
  stage->children = children;
  stage->item = root;
  return stage;
}

// As on the JVM, it opens the root at once.
Value FusedFlatten(Value root) {
  TreeWalk* stage = NewTreeWalk<PullLeaf>();
  if (IsObjectWith(root, Interface::kSequential)) stage->Descend(root);
  return stage;
}

}  // namespace kiln
