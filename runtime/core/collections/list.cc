// Lists and cons cells, and the equality and hashes of every sequential collection.
#include <algorithm>

#include "runtime/core/collections/hashing.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/collections/seq.h"
#include "runtime/core/collections/user_collections.h"
#include "runtime/core/equality.h"
#include "runtime/core/murmur.h"

namespace kiln {
namespace {

template <bool (*Same)(Value, Value)>
bool SameItems(Value self, Value other) {
  if (self == other) return true;
  if (!Implements(other, Interface::kSequential) && !Implements(other, Interface::kList)) {
    return false;
  }
  if (Implements(self, Interface::kCounted) && Implements(other, Interface::kCounted) &&
      Count(self) != Count(other)) {
    return false;
  }
  CheckStack();
  if (self.Is(kArraySeqType) && other.Is(kArraySeqType)) {  // such as the keys of `memoize`
    const Values ours = self.As<ArraySeq>()->items;
    const Values theirs = other.As<ArraySeq>()->items;
    return std::equal(ours.begin(), ours.end(), theirs.begin(), theirs.end(), Same);
  }
  Cursor theirs(other);
  for (Cursor ours(self); ours.Advance();) {
    if (!theirs.Advance() || !Same(ours.item(), theirs.item())) return false;
  }
  return !theirs.Advance();
}

template <typename AnyCursor>
KILN_INLINE int64_t HashInOrder(Value collection) {
  CheckStack();
  uint32_t combined = 1;
  uint32_t count = 0;
  for (AnyCursor cursor(collection); cursor.Advance(); ++count) {
    combined = 31 * combined + HashInLine(cursor.item());
  }
  return murmur::HashCollection(combined, count);
}

Value NewListCell(Value first, Value more, Value meta) {
  auto* list = NewTracked<ListCell>(kPersistentListType);
  list->meta = meta;
  list->first = first;
  list->more = more;
  list->count = more.IsNil() ? 1 : more.As<ListCell>()->count + 1;
  return list;
}

Value CellFirst(Value self) { return self.As<ConsCell>()->first; }
Value CellMore(Value self) { return self.As<ConsCell>()->more; }
Value NextOfCons(Value self) { KILN_TAIL_CALL return Seq(CellMore(self)); }
Value Nothing(Value /*self*/) { return kNil; }
Value EmptyListLike(Value self) { return CopyWithMeta<Obj>(EmptyList(), MetaOfObj(self)); }

[[gnu::noinline]] Value ConsOnOther(Value item, Value collection) {
  return collection.IsNil() ? NewListCell(item, kNil, kNil) : NewCons(item, Seq(collection));
}

constexpr Slots kListSlots = [] {
  Slots slots = SeqSlots<ListCell>(CellFirst, CellMore);
  slots.hasheq = [](Value self) {
    return CachedHash(self.As<ListCell>()->hash, HashOrdered, self);
  };
  slots.count = [](Value self) -> int64_t { return self.As<ListCell>()->count; };
  slots.cons = [](Value self, Value item) { return NewListCell(item, self, MetaOfObj(self)); };
  slots.more = [](Value self) { return OrEmptyList(CellMore(self)); };
  slots.empty = EmptyListLike;
  slots.peek = CellFirst;
  slots.pop = [](Value self) {
    return CellMore(self).IsNil() ? EmptyListLike(self) : CellMore(self);
  };
  return slots;
}();

constexpr Slots kEmptyListSlots = [] {
  Slots slots = SeqSlots<Obj>(Nothing, Nothing, [](Value /*self*/) { return int64_t{0}; });
  slots.hash_code = [](Value /*self*/) { return int64_t{1}; };
  slots.seq = Nothing;
  slots.cons = [](Value self, Value item) { return NewListCell(item, kNil, MetaOfObj(self)); };
  slots.more = slots.empty = [](Value self) { return self; };
  slots.peek = Nothing;
  slots.pop = [](Value /*self*/) -> Value {
    ThrowNew(kIllegalStateExceptionType, "Can't pop empty list");
  };
  return slots;
}();

constexpr Slots kConsSlots = [] {
  Slots slots = SeqSlots<ConsCell>(CellFirst, NextOfCons);
  slots.more = [](Value self) { return OrEmptyList(CellMore(self)); };
  return slots;
}();

}  // namespace

constinit const Type kObjType{.name = "clojure.lang.Obj", .interfaces = kIObj | kSerializable};
constinit const Type kASeqType{
    .name = "clojure.lang.ASeq", .superclass = &kObjType, .interfaces = kSeqInterfaces};
constinit const Type kConsType = SeqType("clojure.lang.Cons", kConsSlots);
constinit const Type kPersistentListType =
    SeqType("clojure.lang.PersistentList", kListSlots, kIPersistentList | kIReduce | kCounted);
constinit const Type kEmptyListType{.name = "clojure.lang.PersistentList$EmptyList",
                                    .superclass = &kObjType,
                                    .interfaces = kSeqInterfaces | kIPersistentList | kCounted,
                                    .slots = &kEmptyListSlots};

constinit const Obj kEmptyList{{&kEmptyListType}, kNil};

Value NewList(Values items) {
  Value list;
  for (size_t i = items.size; i > 0; --i) list = NewListCell(items[i - 1], list, kNil);
  return OrEmptyList(list);
}

Value NewCons(Value first, Value more) {
  auto* cell = NewTracked<ConsCell>(kConsType);
  cell->first = first;
  cell->more = more;
  return cell;
}

Value Cons(Value item, Value collection) {
  if (!IsObjectWith(collection, Interface::kISeq))
    KILN_TAIL_CALL return ConsOnOther(item, collection);
  return NewCons(item, collection);
}

bool SequentialEquiv(Value self, Value other) { return SameItems<Equiv>(self, other); }
bool SequentialEquals(Value self, Value other) { return SameItems<Equals>(self, other); }

int64_t HashOrdered(Value collection) { return HashInOrder<Cursor>(collection); }
int64_t HashOrderedIterable(Value collection) { return HashInOrder<IteratorCursor>(collection); }

int64_t SequentialHashCode(Value collection) {
  CheckStack();
  uint32_t combined = 1;
  for (Cursor cursor(collection); cursor.Advance();) {
    combined = 31 * combined + static_cast<uint32_t>(HashCode(cursor.item()));
  }
  return static_cast<int32_t>(combined);
}

}  // namespace kiln
