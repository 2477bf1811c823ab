#include "runtime/core/collections/runs.h"

#include "runtime/core/collections/map_support.h"

namespace kiln {
namespace {

bool IsArrayOrHashMap(Value value) {
  if (!value.IsObject()) return false;
  const Type* type = value.object->type;
  return type->kind == TypeKind::kShape || type == &kPersistentArrayMapType ||
         type == &kPersistentHashMapType;
}

KILN_INLINE int64_t CountOrNotFew(int64_t count) { return count <= kFewItems ? count : kNotFew; }

template <typename Part>
KILN_INLINE void CopyParts(Value map, Value* out, Part part) {
  VisitEntries(map, [&out, part](Value key, Value value) {
    *out++ = part(key, value);
    return true;
  });
}

KILN_INLINE int64_t CountIfFewAndNoCons(Value collection) {
  if (!collection.IsObject()) return collection.IsNil() ? 0 : kNotFew;
  const Type* type = collection.object->type;
  if (type == &kArraySeqType) {
    // An array may change while it is read, but arguments do not.
    const auto* seq = collection.As<ArraySeq>();
    return seq->owner.Is(kArraySeqType) ? CountOrNotFew(seq->items.size) : kNotFew;
  }
  if (type == &kPersistentListType || type == &kEmptyListType || type == &kPersistentHashSetType) {
    return CountOrNotFew(type->slots->count(collection));
  }
  const Value map = IsProjection(collection) ? WholeMapOf(collection) : collection;
  return IsArrayOrHashMap(map) ? CountOrNotFew(SlotsOf(map).count(map)) : kNotFew;
}

}  // namespace

int64_t CountIfFew(Value collection) {
  const int64_t cells = SkipFewCells(collection);
  const int64_t rest = CountIfFewAndNoCons(collection);
  return rest == kNotFew ? kNotFew : CountOrNotFew(cells + rest);
}

void CopyFewItems(Value collection, Value* out) {
  for (; collection.Is(kConsType); collection = collection.As<ConsCell>()->more) {
    *out++ = collection.As<ConsCell>()->first;
  }
  if (collection.IsNil()) return;
  const Type* type = collection.object->type;
  if (type == &kArraySeqType) {
    CopyWords(collection.As<ArraySeq>()->items.data, collection.As<ArraySeq>()->items.size, out);
  } else if (type == &kPersistentListType) {
    for (; !collection.IsNil(); collection = collection.As<ConsCell>()->more) {
      *out++ = collection.As<ConsCell>()->first;
    }
  } else if (type == &kPersistentHashSetType) {
    VisitHashed(collection, [&out](Value item, Value /*item*/) {
      *out++ = item;
      return true;
    });
  } else if (type == &kKeySeqType) {
    CopyParts(WholeMapOf(collection), out, [](Value key, Value /*value*/) { return key; });
  } else if (type == &kValSeqType) {
    CopyParts(WholeMapOf(collection), out, [](Value /*key*/, Value value) { return value; });
  } else if (type != &kEmptyListType) {
    CopyParts(collection, out, NewMapEntry);
  }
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
