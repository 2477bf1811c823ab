#include "runtime/core/collections/seq_steps.h"

#include "runtime/core/collections/cell_copy.h"
#include "runtime/core/collections/lazy_seq.h"
#include "runtime/core/collections/runs.h"
#include "runtime/core/host/member.h"

namespace kiln {
namespace {

KILN_INLINE ChunkBuffer* Finished(ChunkBuffer* copy, size_t size) {
  copy->count = static_cast<int32_t>(size);
  copy->capacity = ChunkBuffer::kFinished;
  return copy;
}

[[gnu::noinline]] Value CopyOtherChunk(Value cell) {
  const Value chunk = SlotsOf(cell).chunked_first(cell);
  const int64_t size = Count(chunk);
  if (size < 0) ThrowNew(kNegativeArraySizeExceptionType, "%ld", size);
  ChunkBuffer* copy = Finished(New<ChunkBuffer>(kChunkBufferType, size * sizeof(Value)), size);
  for (int64_t i = 0; i < size; ++i) copy->items()[i] = ItemOfChunk(chunk, i);
  return copy;
}

// Empty if the cell must be asked for its chunk.
KILN_INLINE Values ChunkAtHand(Value cell) {
  return cell.object->type == &kPersistentVectorType ? VectorRun(cell, 0) : RunAtHand(cell);
}

}  // namespace

Value RestAfterChunk(Value cell) {
  const Type* type = cell.object->type;
  if (type == &kPersistentVectorType) return EmptyList();
  if (type == &kChunkedConsType) return OrEmptyList(cell.As<ChunkedCons>()->more);
  KILN_TAIL_CALL return type->slots->chunked_more(cell);
}

Value ConsChunkOfCell(Value cell, Value more) {
  const Values items = ChunkAtHand(cell);
  if (items.empty()) return ChunkCons(SlotsOf(cell).chunked_first(cell), more);
  return NewChunkedCons(OwnerOfChunk(cell), items, more);
}

Value CopyChunkOfCell(Value cell) {
  const Values items = ChunkAtHand(cell);
  if (items.empty()) KILN_TAIL_CALL return CopyOtherChunk(cell);
  auto* copy =
      NewUncleared<ChunkBuffer, CellKind::kScanned>(kChunkBufferType, items.size * sizeof(Value));
  CopyValuesIntoCell(items.data, items.size, copy->items());
  return Finished(copy, items.size);
}

Value ConsChunkCopy(Value copy, int64_t count, Value more) {
  if (count == 0) return more;
  Value* items = copy.As<ChunkBuffer>()->items();
  for (int64_t dropped = count; dropped < ChunkCopySize(copy); ++dropped) items[dropped] = kNil;
  return NewChunkedCons(copy, {items, static_cast<size_t>(count)}, more);
}

// `next` of a seq or nil, or a later cell if all those between are at hand.
Value LeapAhead(Value seq) {
  if (seq.Is(kChunkedConsType)) {
    const auto* cell = seq.As<ChunkedCons>();
    if (cell->items.size == 1) KILN_TAIL_CALL return Seq(cell->more);
    return NewChunkedCons(cell->owner, cell->items.From(cell->items.size - 1), cell->more);
  }
  if (seq.Is(kVectorSeqType) || seq.Is(kLongRangeType)) {
    const Slots& slots = SlotsOf(seq);
    const int64_t count = slots.count(seq);
    return count == 1 ? kNil : slots.drop(seq, count - 1);
  }
  KILN_TAIL_CALL return Next(seq);
}

Value SecondItem(Value collection) {
  if (IsPlainVector(collection)) return NthOr(collection, 1, kNil);
  if (collection.Is(kLazySeqType)) collection = ContentsOfLazySeq(collection);
  if (collection.IsObject()) {
    if (const Values run = RunAtHand(collection); run.size > 1) return run[1];
  }
  return First(Next(collection));
}

extern const Type kSeqStepsType;
constinit const Type kSeqStepsType{.name = "kiln.lang.Seqs"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static boolean hasEnded(Object)", HasEnded, kInert),
    KILN_MEMBER("static Object endedSeq(Object)", NewEndedSeq, kAllocates),
    KILN_MEMBER("static Object open(Object)", OpenCell),
    KILN_MEMBER("static boolean isChunked(Object)", IsChunkedCell, kInert),
    KILN_MEMBER("static Object restAfterChunk(Object)", RestAfterChunk),
    KILN_MEMBER("static Object consChunk(Object, Object)", ConsChunkOfCell),
    KILN_MEMBER("static Object copyChunk(Object)", CopyChunkOfCell),
    KILN_MEMBER("static long size(Object)", ChunkCopySize, kInert),
    KILN_MEMBER("static Object item(Object, long)", ChunkCopyItem, kInert),
    KILN_MEMBER("static long store(Object, long, Object)", StoreInChunkCopy, kInert),
    KILN_MEMBER("static Object consCopy(Object, long, Object)", ConsChunkCopy, kInert),
    KILN_MEMBER("static Object leap(Object)", LeapAhead),
    KILN_MEMBER("static Object second(Object)", SecondItem),
    KILN_MEMBER("static Object readAhead(Object)", SeqReadAhead),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kSeqStepsType, kMembers)};

}  // namespace

KILN_MODULE(SeqSteps, kClasses);

}  // namespace kiln
