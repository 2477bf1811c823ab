#include "runtime/core/collections/cursor.h"

#include "runtime/core/collections/lazy_seq.h"
#include "runtime/core/collections/runs.h"

namespace kiln {
namespace {

constexpr Slots kStageSlots{.reduce = ReduceWithoutInitial, .reduce_init = ReduceByCursor};

KILN_INLINE Value SeqOfMore(Value more) {
  if (more.Is(kLazySeqType)) return ContentsOfLazySeq(more);
  return more.IsNil() ? kNil : Seq(more);
}

}  // namespace

constinit const Type kStageType{
    .name = "kiln.lang.Stage", .interfaces = kIReduce, .slots = &kStageSlots};

KILN_INLINE bool Cursor::Enter(Value seq) {
  source_ = seq;
  if (seq.IsNil()) {
    step_ = Step::kDone;
    run_ = {};
    return false;
  }
  if (seq.object->type == &kConsType) {
    step_ = seq.As<ConsCell>()->more.IsNil() ? Step::kDone : Step::kMore;
    run_ = {&seq.As<ConsCell>()->first, 1};
  } else if (seq.object->type == &kChunkedConsType) {
    step_ = Step::kChunkedNext;
    run_ = seq.As<ChunkedCons>()->items;
  } else {
    EnterOther();
  }
  return true;
}

bool Cursor::Refill() {
  index_ = 0;
  Value seq;
  switch (step_) {
    case Step::kStart:
      if (source_.Is(kLazySeqType)) {
        seq = ContentsOfLazySeq(source_);
        break;
      }
      if (IsPlainVector(source_)) return ReadVector();
      if (source_.Is(kStageType)) return ReadStage();
      if (source_.Is(kSubVectorType) && IsPlainVector(source_.As<SubVector>()->whole)) {
        return ReadSubVector();
      }
      if (!source_.Is(kArraySeqType) && !source_.Is(kConsType)) {
        if (const int64_t count = CountIfFew(source_); count > 0) return ReadFew(count);
      }
      seq = Seq(source_);
      break;
    case Step::kMore: seq = SeqOfMore(source_.As<ConsCell>()->more); break;
    case Step::kChunkedNext: seq = SeqOfMore(source_.As<ChunkedCons>()->more); break;
    case Step::kSeq: seq = source_; break;
    case Step::kNext: seq = Next(source_); break;
    case Step::kVector: return ReadVector();
    case Step::kSubVector: return ReadSubVector();
    case Step::kRange: return ReadRange();
    case Step::kStage: return ReadStage();
    case Step::kDone: break;
  }
  return Enter(seq);
}

void Cursor::EnterOther() {
  const Value seq = source_;
  const Type* type = seq.object->type;
  if (type == &kArraySeqType) {
    step_ = Step::kDone;
    run_ = seq.As<ArraySeq>()->items;
  } else if (type == &kVectorSeqType) {
    source_ = seq.As<IndexedSeq>()->source;
    position_ = seq.As<IndexedSeq>()->index;
    ReadVector();
  } else if (type == &kLongRangeType) {
    ReadRange();
  } else if (const size_t size = TakeFromSeq(source_, buffer_, kBufferSize); size > 0) {
    step_ = source_.IsNil() ? Step::kDone : Step::kSeq;
    run_ = {buffer_, size};
  } else {
    buffer_[0] = type->slots->first(seq);
    step_ = Step::kNext;
    run_ = {buffer_, 1};
  }
}

bool Cursor::ReadFew(size_t count) {
  static_assert(kFewItems <= kBufferSize);
  CopyFewItems(source_, buffer_);
  step_ = Step::kDone;
  run_ = {buffer_, count};
  return true;
}

bool Cursor::ReadVector() {
  const int64_t count = source_.As<Vector>()->count;
  if (position_ == count) return Enter(kNil);
  run_ = VectorRun(source_, position_);
  position_ += static_cast<int64_t>(run_.size);
  step_ = position_ == count ? Step::kDone : Step::kVector;
  return true;
}

bool Cursor::ReadSubVector() {
  const auto* part = source_.As<SubVector>();
  if (position_ == part->count) return Enter(kNil);
  step_ = Step::kSubVector;
  run_ = VectorRun(part->whole, part->start + position_);
  if (const size_t left = part->count - position_; left < run_.size) run_.size = left;
  position_ += static_cast<int64_t>(run_.size);
  return true;
}

bool Cursor::ReadRange() {
  const Progression& numbers = source_.As<LongRange>()->numbers;
  size_t size = 0;
  while (size < kBufferSize && position_ < numbers.count) {
    buffer_[size++] = BoxLong(numbers.At(position_++));
  }
  step_ = Step::kRange;
  run_ = {buffer_, size};
  return size > 0;
}

bool Cursor::ReadStage() {
  if (!source_.As<RunSource>()->Pull()) return Enter(kNil);
  step_ = source_.As<RunSource>()->pull == nullptr ? Step::kDone : Step::kStage;
  // Word by word, since the stage has just stored them.
  CopyWords(reinterpret_cast<const uint64_t*>(&source_.As<RunSource>()->run), 2,
            reinterpret_cast<uint64_t*>(&run_));
  return true;
}

}  // namespace kiln
