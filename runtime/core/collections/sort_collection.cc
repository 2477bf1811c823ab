// The JVM's `sort-by` calls its key function twice for each comparison. So does this one, unless no
// program could tell: then each key is computed once, and simple keys need no comparisons at all.
#include "runtime/core/collections/sort_collection.h"

#include <algorithm>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/collections/runs.h"
#include "runtime/core/collections/sort.h"
#include "runtime/core/text/names.h"

namespace kiln {
namespace {

// Whether looking into a value runs no code of the program's, as a lazy seq or a comparator would.
bool IsPlainData(Value value) {
  if (!value.IsObject()) return true;
  const Type* type = value.object->type;
  return IsPlainVector(value) || type->kind == TypeKind::kShape ||
         type->kind == TypeKind::kRecord || type == &kPersistentArrayMapType ||
         type == &kPersistentHashMapType || type == &kPersistentHashSetType ||
         type == &kPersistentListType || type == &kLongType || IsString(value) ||
         IsKeyword(value) || IsSymbol(value);
}

struct KeyComparator : Object {
  Value key_function;
  Order order;
};

constexpr Slots kKeyComparatorSlots{.compare = [](Value self, Value a, Value b) {
  const auto* comparator = self.As<KeyComparator>();
  const Value key = Invoke(comparator->key_function, a);
  return comparator->order(key, Invoke(comparator->key_function, b));
}};
constinit const Type kKeyComparatorType{
    .name = "kiln.lang.KeyComparator", .interfaces = kComparator, .slots = &kKeyComparatorSlots};

Order OrderOfKeys(Value key_function, Order order) {
  auto* comparator = New<KeyComparator>(kKeyComparatorType);
  comparator->key_function = key_function;
  comparator->order = order;
  return Order(comparator);
}

Order OrderFor(Value comparator, KnownOrder known) {
  return Order(known == KnownOrder::kNatural ? kNil : comparator);
}

Value SortedSeq(Value collection, const auto& sort) {
  // A few items are sorted in the seq that is returned.
  const bool is_flat = IsFlatVector(collection);
  if (const int64_t count = is_flat ? Count(collection) : CountIfFew(collection); count > 0) {
    Value few[kFewItems];
    if (!is_flat) CopyFewItems(collection, few);
    const Value seq = NewArraySeq(is_flat ? VectorRun(collection, 0) : Values(few, count));
    sort(const_cast<Value*>(seq.As<ArraySeq>()->items.data), count);
    seq.As<ArraySeq>()->meta = Meta(collection);
    return seq;
  }
  // As on the JVM, an array of objects is itself sorted.
  if (IsInstance(collection, kObjectArrayType) && ArrayLength(collection) > 0) {
    sort(collection.As<Array>()->elements<Value>(), ArrayLength(collection));
    return Seq(collection);
  }
  // What `to-array` rejects is still sorted if it is empty.
  const bool is_unusual =
      !collection.Is(kStageType) && !Implements(collection, Interface::kIterable);
  if (is_unusual && Seq(collection).IsNil()) return EmptyList();
  GcVector<Value> items = ItemsForArray(collection);
  if (items.empty()) return EmptyList();
  sort(items.data(), items.size());
  return WithMeta(NewArraySeq(items), Meta(collection));
}

}  // namespace

Value SortCollection(Value comparator, int64_t known, Value collection) {
  const auto order = static_cast<KnownOrder>(known);
  return SortedSeq(collection, [=](Value* items, size_t count) {
    SortValues(items, count, OrderFor(comparator, order), order);
  });
}

Value SortCollectionBy(Value key_function, bool is_accessor, Value comparator, int64_t known,
                       Value collection) {
  const auto order = static_cast<KnownOrder>(known);
  return SortedSeq(collection, [=](Value* items, size_t count) {
    // The JVM's does not look at its comparator until it has two items.
    if (count == 1) return;
    if (order == KnownOrder::kUnknown && comparator.IsNil()) {
      ThrowWrongType(comparator, kComparatorType);
    }
    if (is_accessor && std::all_of(items, items + count, IsPlainData)) {
      SortValues(items, count, OrderFor(comparator, order), order, key_function);
    } else {
      SortValues(items, count, OrderOfKeys(key_function, OrderFor(comparator, order)));
    }
  });
}

}  // namespace kiln
