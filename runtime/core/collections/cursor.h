// Walking any seqable from C++, and the state of a reduction.
#pragma once

#include "runtime/core/collections/operations.h"
#include "runtime/core/collector.h"
#include "runtime/core/compiled_code.h"

namespace kiln {

// A lazy seq that the compiler has fused with its one consumer: see pipeline.cc.
extern const Type kStageType;
struct RunSource : Object {
  // Does what `seq` would do to the rest of the sequence. Returns false at the end; otherwise
  // `run` is one unchunked item or a whole chunk, and is not empty.
  bool (*pull)(RunSource& self);  // null once nothing can follow
  Values run;

  bool Pull() { return pull != nullptr && pull(*this); }
};

// `for (Cursor cursor(collection); cursor.Advance();) Use(cursor.item());`
//
// It realises a lazy seq exactly as `first` and `next` would, but reads vectors, ranges and chunks
// in place. Only Refill ever loads the seq, so no register of the caller holds on to its head.
class Cursor {
 public:
  static constexpr uint32_t kRefillsBetweenSweeps = 1024;

  KILN_INLINE explicit Cursor(Value collection) : source_(Release(collection)) {}
  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;

  // Only before the first Advance.
  Value collection() const { return source_; }
  Value TakeCollection() { return Release(source_); }

  KILN_INLINE bool Advance() { return ++index_ < run_.size || SweepAndRefill(); }
  KILN_INLINE Value item() const { return run_[index_]; }

  // In place of Advance: as many items as are at hand, and none only at the end.
  KILN_INLINE Values NextRun() { return SweepAndRefill() ? run_ : Values(); }

 private:
  // How to get from `source_` to the items after the current run.
  enum class Step : uint32_t {
    kStart,
    kSeq,
    kNext,
    kMore,
    kChunkedNext,
    kVector,
    kSubVector,
    kRange,
    kStage,
    kDone
  };
  static constexpr size_t kBufferSize = 8;

  // Refill's own frame may have inherited a copy of the head.
  KILN_INLINE bool SweepAndRefill() {
    if (step_ == Step::kDone) return false;
    if (KILN_UNLIKELY(++refills_ % kRefillsBetweenSweeps == 0)) SweepStack();
    return Refill();
  }
  [[gnu::noinline]] bool Refill();
  bool Enter(Value seq);
  void EnterOther();
  bool ReadFew(size_t count);
  bool ReadVector();
  bool ReadSubVector();
  bool ReadRange();
  bool ReadStage();

  Value source_;
  Values run_;
  size_t index_ = 0;
  int64_t position_ = 0;  // in a vector or a range
  Step step_ = Step::kStart;
  uint32_t refills_ = 0;
  Value buffer_[kBufferSize];
};

class Reduction {
 public:
  // With kAbsent for `initial`, the first item takes its place.
  Reduction(Value function, Value initial) : function_(function), total_(initial) {}

  // These return false once the function has asked to stop.
  KILN_INLINE bool Add(Value item) {
    if (KILN_LIKELY(total_ != kAbsent)) return Keep(Invoke(function_, total_, item));
    total_ = item;
    return true;
  }
  KILN_INLINE bool Add(Value key, Value value) {
    return Keep(Invoke(function_, total_, key, value));
  }

  Value Finish() const { return total_ == kAbsent ? Invoke(function_) : total_; }

 private:
  KILN_INLINE bool Keep(Value result) {
    const bool stop = IsReduced(result);
    total_ = KILN_UNLIKELY(stop) ? result.As<Reduced>()->value : result;
    return !stop;
  }

  Value function_;
  Value total_;
};

// The `reduce_init` slot of anything that a Cursor walks well.
Value ReduceByCursor(Value collection, Value function, Value initial);
// The `reduce` slot of a built-in type, whose `reduce_init` takes kAbsent as Reduction does.
Value ReduceWithoutInitial(Value self, Value function);
// `reduce-kv`.
Value ReduceEntries(Value function, Value initial, Value collection);
Value NewReduced(Value value);

// A java.util.Iterator over any seqable, which realises nothing until it is asked.
Value NewSeqIterator(Value collection);
// `iterator-seq`, which takes up to 32 items at a time.
Value IteratorSeq(Value iterator);

}  // namespace kiln
