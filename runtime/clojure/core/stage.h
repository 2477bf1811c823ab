// What the stages of fused pipelines share. pipeline.cc says what a stage is.
#pragma once

#include "runtime/core/collections/runs.h"

namespace kiln {

struct Stage : RunSource {
  bool is_chunk;

  Stage* input;
  Value argument;  // the function, or how many are left to take
  int64_t index;
  Value item;     // holds a run of one
  Value* buffer;  // holds a chunk
  size_t capacity;
  size_t copied;  // in a source, how many single items the buffer holds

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

template <typename T, bool (*Pull)(T&)>
bool PullAs(RunSource& stage) {
  return Pull(static_cast<T&>(stage));
}

template <auto Pull, typename T = Stage>
T* NewStage(size_t buffered = 0) {
  auto* stage = New<T>(kStageType, buffered * sizeof(Value));
  stage->pull = PullAs<T, Pull>;
  // Without a buffer, this would point at the next cell and keep that alive.
  if (buffered > 0) stage->buffer = reinterpret_cast<Value*>(stage + 1);
  stage->capacity = buffered;
  return stage;
}

// A source that reads whatever is put in its `remaining`.
Stage* NewRefillableSource();
// The stage that reads `input`, which may be a stage already.
Stage* StageOver(Value input);

template <auto Pull, typename T = Stage>
T* NewStage(Value argument, Value input) {
  T* stage = NewStage<Pull, T>();
  stage->argument = argument;
  stage->input = StageOver(input);
  return stage;
}

// Reads the input one item at a time, as `first` and `rest` do; kAbsent at its end. The caller
// calls FinishItem where the lazy seq takes the `rest`.
inline Value NextItem(Stage& input) {
  if (input.run.size > 1) {
    input.run = input.run.From(1);
  } else if (!input.Pull()) {
    input.run = {};
    input.pull = nullptr;
    return kAbsent;
  }
  return input.run[0];
}

inline void FinishItem(Stage& input) {
  if (input.run.size == 1) input.TakeRest();
}

// The functions of a `for` report a failed :while by a keyword.
bool IsStopOfFor(Value result);

// In joining_stages.cc.
Value FusedMap2(Value f, Value a, Value b);
Value FusedMap3(Value f, Value a, Value b, Value c);
Value FusedInterleave(Value a, Value b);
Value FusedConcat(Value a, Value b);
Value FusedMapcat(Value f, Value input);
Value FusedForGroups(Value f, Value input);
Value FusedTreeSeq(Value is_branch, Value children, Value root);
Value FusedFlatten(Value root);

}  // namespace kiln
