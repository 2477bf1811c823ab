// Seqs over what has indices: arrays, text and vectors.
#include <algorithm>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/cell_copy.h"
#include "runtime/core/collections/hashing.h"
#include "runtime/core/collections/seq.h"
#include "runtime/core/collections/vector.h"
#include "runtime/core/murmur.h"
#include "runtime/core/text/string.h"

namespace kiln {
namespace {

Value NewArrayView(Value owner, Values items) {
  if (items.empty()) return kNil;
  auto* seq = New<ArraySeq>(kArraySeqType);
  seq->owner = owner;
  seq->items = items;
  return seq;
}

constexpr Slots kArraySeqSlots = [] {
  Slots slots = SeqSlots<ArraySeq>(
      [](Value self) { return self.As<ArraySeq>()->items[0]; },
      [](Value self) {
        return NewArrayView(self.As<ArraySeq>()->owner, self.As<ArraySeq>()->items.From(1));
      },
      [](Value self) { return static_cast<int64_t>(self.As<ArraySeq>()->items.size); });
  slots.hasheq = [](Value self) -> int64_t { return HashOfItems(self.As<ArraySeq>()->items); };
  return slots;
}();

Value SourceOf(Value self) { return self.As<IndexedSeq>()->source; }
int64_t IndexOf(Value self) { return self.As<IndexedSeq>()->index; }

template <int64_t (*Length)(Value)>
KILN_INLINE Value Skip(Value self, int64_t count) {
  if (count <= 0) return self;
  if (count >= Length(SourceOf(self)) - IndexOf(self)) return kNil;
  return NewIndexedSeq(*self.object->type, SourceOf(self), IndexOf(self) + count);
}

template <int64_t (*Length)(Value), Value (*At)(Value, int64_t)>
constexpr Slots ForwardSlots() {
  Slots slots =
      SeqSlots<IndexedSeq>([](Value self) { return At(SourceOf(self), IndexOf(self)); },
                           [](Value self) { return Skip<Length>(self, 1); },
                           [](Value self) { return Length(SourceOf(self)) - IndexOf(self); });
  slots.more = [](Value self) { return OrEmptyList(Skip<Length>(self, 1)); };
  slots.drop = Skip<Length>;
  slots.reduce_init = [](Value self, Value function, Value initial) {
    Reduction reduction(function, initial);
    const Value source = SourceOf(self);
    for (int64_t i = IndexOf(self); i < Length(source) && reduction.Add(At(source, i));) ++i;
    return reduction.Finish();
  };
  return slots;
}

int64_t PlainCount(Value vector) { return vector.As<Vector>()->count; }
Value PlainItem(Value vector, int64_t index) { return VectorRun(vector, index)[0]; }

constexpr Slots kVectorSeqSlots = [] {
  Slots slots = ForwardSlots<PlainCount, PlainItem>();
  slots.chunked_first = [](Value self) {
    return NewArrayChunk(SourceOf(self), VectorRun(SourceOf(self), IndexOf(self)));
  };
  slots.chunked_next = [](Value self) {
    return Skip<PlainCount>(self, kChunkSize - IndexOf(self) % kChunkSize);
  };
  slots.chunked_more = ChunkedMoreByNext;
  slots.reduce_init = ReduceByCursor;
  return slots;
}();

constexpr Slots kReverseSlots = SeqSlots<IndexedSeq>(
    [](Value self) { return Nth(SourceOf(self), IndexOf(self)); },
    [](Value self) {
      return IndexOf(self) == 0
                 ? kNil
                 : NewIndexedSeq(kReverseVectorSeqType, SourceOf(self), IndexOf(self) - 1);
    },
    [](Value self) { return IndexOf(self) + 1; });

int64_t TextLength(Value text) { return IsString(text) ? StringLength(text) : Count(text); }
Value TextItem(Value text, int64_t index) {
  return IsString(text) ? BoxChar(text.As<String>()->At(index)) : Nth(text, index);
}

int64_t HashOfTextSeq(Value self) {
  if (!IsString(SourceOf(self))) return HashOrdered(self);
  const auto* text = SourceOf(self).As<String>();
  const int64_t length = StringLength(text);
  uint32_t combined = 1;
  for (int64_t i = IndexOf(self); i < length; ++i) combined = 31 * combined + text->At(i);
  return murmur::HashCollection(combined, length - IndexOf(self));
}

bool TextSeqEquiv(Value self, Value other) {
  const bool is_same_place = other.Is(kStringSeqType) && IsString(SourceOf(self)) &&
                             SourceOf(self) == SourceOf(other) && IndexOf(self) == IndexOf(other);
  return is_same_place || SequentialEquiv(self, other);
}

constexpr Slots kTextSlots = [] {
  Slots slots = ForwardSlots<TextLength, TextItem>();
  slots.hasheq = HashOfTextSeq;
  slots.equiv = TextSeqEquiv;
  return slots;
}();
constexpr Slots kAnyIndexedSlots = ForwardSlots<Count, Nth>();
constexpr Slots kPrimitiveArraySlots = ForwardSlots<ArrayLength, ArrayGet>();

constexpr InterfaceSet kReducibleIndexedSeq = kIndexedSeq | kIReduce;
constinit const Type kSubVectorSeqType =
    SeqType("clojure.lang.APersistentVector$Seq", kAnyIndexedSlots, kReducibleIndexedSeq);

struct PrimitiveArraySeq {
  const Type* array;
  Type seq;
};
constexpr PrimitiveArraySeq SeqOver(const Type& array, const char* name) {
  return {&array, SeqType(name, kPrimitiveArraySlots, kReducibleIndexedSeq)};
}
constinit const PrimitiveArraySeq kPrimitiveArraySeqs[] = {
    SeqOver(kLongArrayType, "clojure.lang.ArraySeq$ArraySeq_long"),
    SeqOver(kDoubleArrayType, "clojure.lang.ArraySeq$ArraySeq_double"),
    SeqOver(kIntArrayType, "clojure.lang.ArraySeq$ArraySeq_int"),
    SeqOver(kByteArrayType, "clojure.lang.ArraySeq$ArraySeq_byte"),
    SeqOver(kCharArrayType, "clojure.lang.ArraySeq$ArraySeq_char"),
    SeqOver(kFloatArrayType, "clojure.lang.ArraySeq$ArraySeq_float"),
    SeqOver(kShortArrayType, "clojure.lang.ArraySeq$ArraySeq_short"),
    SeqOver(kBooleanArrayType, "clojure.lang.ArraySeq$ArraySeq_boolean"),
};

}  // namespace

constinit const Type kArraySeqType =
    SeqType("clojure.lang.ArraySeq", kArraySeqSlots, kReducibleIndexedSeq);
constinit const Type kStringSeqType =
    SeqType("clojure.lang.StringSeq", kTextSlots, kIndexedSeq | kIReduceInit | kIDrop);
constinit const Type kVectorSeqType =
    SeqType("clojure.lang.PersistentVector$ChunkedSeq", kVectorSeqSlots,
            kIChunkedSeq | kCounted | kIReduce | kIDrop);
constinit const Type kReverseVectorSeqType =
    SeqType("clojure.lang.APersistentVector$RSeq", kReverseSlots, kIndexedSeq);

Value NewIndexedSeq(const Type& type, Value source, int64_t index) {
  auto* seq = New<IndexedSeq>(type);
  seq->source = source;
  seq->index = index;
  return seq;
}

Value NewArraySeq(Values items) {
  if (items.empty()) return kNil;
  auto* seq = NewUncleared<ArraySeq, CellKind::kScanned>(kArraySeqType, items.size * sizeof(Value));
  auto* copy = reinterpret_cast<Value*>(seq + 1);
  CopyValuesIntoCell(items.data, items.size, copy);
  seq->meta = kNil;
  seq->owner = seq;
  seq->items = {copy, items.size};
  return seq;
}

Value SeqOfArray(Value array) {
  auto* elements = array.As<Array>();
  if (elements->length == 0) return kNil;
  for (const PrimitiveArraySeq& kind : kPrimitiveArraySeqs) {
    if (kind.array == elements->type) return NewIndexedSeq(kind.seq, array, 0);
  }
  return NewArrayView(array, {elements->elements<Value>(), static_cast<size_t>(elements->length)});
}

Value SeqOfText(Value char_sequence) {
  return Count(char_sequence) == 0 ? kNil : NewIndexedSeq(kStringSeqType, char_sequence, 0);
}

Value SeqOfIndexed(Value vector) {
  return Count(vector) == 0 ? kNil : NewIndexedSeq(kSubVectorSeqType, vector, 0);
}

Value ReverseSeqOfIndexed(Value vector) {
  const int64_t count = Count(vector);
  return count == 0 ? kNil : NewIndexedSeq(kReverseVectorSeqType, vector, count - 1);
}

}  // namespace kiln
