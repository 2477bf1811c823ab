#include "runtime/core/collections/runs.h"

#include <algorithm>

#include "runtime/core/collections/hash_trie.h"
#include "runtime/core/text/string.h"

namespace kiln {
namespace {

KILN_INLINE int64_t CountOrNotFew(int64_t count) { return count <= kFewItems ? count : kNotFew; }

KILN_INLINE int64_t CountIfFewEntries(Value map) {
  if (!map.IsObject()) return kNotFew;
  const Type* type = map.object->type;
  if (type->kind == TypeKind::kShape) return CountOrNotFew(EntryRow::OfFields(map).count);
  const bool is_map = type == &kPersistentArrayMapType || type == &kPersistentHashMapType;
  return is_map ? CountOrNotFew(type->slots->count(map)) : kNotFew;
}

KILN_INLINE int64_t CountIfFewAndNoCons(Value collection) {
  if (!collection.IsObject()) return collection.IsNil() ? 0 : kNotFew;
  const Type* type = collection.object->type;
  if (type->kind == TypeKind::kShape) return CountIfFewEntries(collection);
  if (type == &kArraySeqType) {
    // An array may change while it is read, but arguments do not.
    const auto* seq = collection.As<ArraySeq>();
    return seq->owner.Is(kArraySeqType) ? CountOrNotFew(seq->items.size) : kNotFew;
  }
  if (type == &kPersistentListType) return CountOrNotFew(collection.As<ListCell>()->count);
  if (type == &kEmptyListType) return 0;
  if (type == &kPersistentHashSetType) return CountOrNotFew(PersistentTrie(collection).count);
  if (type == &kStringType) return CountOrNotFew(collection.As<String>()->length);
  if (type == &kSubVectorType) {
    const auto* part = collection.As<SubVector>();
    return IsPlainVector(part->whole) ? CountOrNotFew(part->count) : kNotFew;
  }
  return CountIfFewEntries(IsProjection(collection) ? WholeMapOf(collection) : collection);
}

template <typename Part>
[[gnu::noinline]] void CopyParts(Value map, Value* out, Part part) {
  if (map.object->type->kind == TypeKind::kShape) {
    const EntryRow row = EntryRow::OfFields(map);
#pragma GCC unroll 1
    for (size_t i = 0; i < row.count; ++i) out[i] = part(row.key(i), row.value(i));
    return;
  }
  VisitEntries(map, [&out, part](Value key, Value value) {
    *out++ = part(key, value);
    return true;
  });
}

KILN_INLINE void CopyCharacters(const String& text, size_t start, size_t count, Value* out) {
#pragma GCC unroll 1
  for (size_t i = 0; i < count; ++i) out[i] = BoxChar(text.At(start + i));
}

size_t TakeFromStringSeq(Value& seq, Value* out, size_t limit) {
  const Value source = seq.As<IndexedSeq>()->source;
  const int64_t start = seq.As<IndexedSeq>()->index;
  if (!IsString(source)) return 0;  // Other text may change while it is read.
  const size_t left = StringLength(source) - start;
  const size_t count = std::min(left, limit);
  CopyCharacters(*source.As<String>(), start, count, out);
  seq = count == left ? kNil : NewIndexedSeq(kStringSeqType, source, start + count);
  return count;
}

}  // namespace

int64_t CountIfFewAndNotLazy(Value collection) {
  if (!collection.Is(kConsType)) return CountIfFewAndNoCons(collection);
  const int64_t cells = SkipFewCells(collection);
  const int64_t rest = collection.Is(kConsType) ? kNotFew : CountIfFew(collection);
  return rest == kNotFew ? kNotFew : CountOrNotFew(cells + rest);
}

void CopyFewItems(Value collection, Value* out) {
  for (; collection.Is(kConsType) || collection.Is(kPersistentListType);
       collection = collection.As<ConsCell>()->more) {
    *out++ = collection.As<ConsCell>()->first;
  }
  if (collection.IsNil()) return;
  const Type* type = collection.object->type;
  if (type == &kArraySeqType) {
    CopyWords(collection.As<ArraySeq>()->items.data, collection.As<ArraySeq>()->items.size, out);
  } else if (type == &kPersistentHashSetType) {
    PersistentTrie(collection).CopyKeys(out);
  } else if (type == &kStringType) {
    CopyCharacters(*collection.As<String>(), 0, StringLength(collection), out);
  } else if (type == &kSubVectorType) {
    const auto* part = collection.As<SubVector>();
#pragma GCC unroll 1
    for (int64_t i = 0; i < part->count; ++i) out[i] = VectorRun(part->whole, part->start + i)[0];
  } else if (type == &kKeySeqType) {
    CopyParts(WholeMapOf(collection), out, [](Value key, Value /*value*/) { return key; });
  } else if (type == &kValSeqType) {
    CopyParts(WholeMapOf(collection), out, [](Value /*key*/, Value value) { return value; });
  } else if (type != &kEmptyListType) {
    CopyParts(collection, out, [](Value key, Value value) { return NewMapEntry(key, value); });
  }
}

size_t TakeFromSeq(Value& seq, Value* out, size_t limit) {
  if (seq.object->type == &kStringSeqType) return TakeFromStringSeq(seq, out, limit);
  if (seq.object->type != &kPersistentListType) return TakeFromHashedSeq(seq, out, limit);
  size_t count = 0;
  for (; !seq.IsNil() && count < limit; seq = seq.As<ConsCell>()->more) {
    out[count++] = seq.As<ConsCell>()->first;
  }
  return count;
}

Value VectorOfFew(Value collection, int64_t count) {
  if (count == 0) return NewVector({});
  auto* vector = NewTracked<FlatVector>(kPersistentVectorType, count * sizeof(Value));
  vector->count = static_cast<int32_t>(count);
  CopyFewItems(collection, vector->items());
  return vector;
}

Value SeqReadAhead(Value collection) {
  constexpr size_t kCellsAhead = 3;
  const Value head = Seq(collection);
  Value seq = head;
  for (size_t left = kCellsAhead; left > 0 && !seq.IsNil();) {
    const size_t at_hand = RunAtHand(seq).size;
    if (at_hand > left) break;
    const bool leaves_chunk = seq.Is(kChunkedConsType);
    left -= leaves_chunk ? at_hand : 1;
    seq = leaves_chunk ? Seq(seq.As<ChunkedCons>()->more) : Next(seq);
  }
  return head;
}

}  // namespace kiln
