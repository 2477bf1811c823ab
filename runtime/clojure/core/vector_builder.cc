#include "runtime/clojure/core/vector_builder.h"

#include <algorithm>
#include <utility>

#include "runtime/clojure/core/walk.h"
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/runs.h"
#include "runtime/core/host/member.h"

namespace kiln {
namespace {

// The room for a source of unknown length. With the header it fills a cache line.
constexpr int64_t kLikelyCount = 6;
// The slots that a finished vector may leave unused. With more it is copied.
constexpr int64_t kMostSpareSlots = 3;

// A builder with room for a whole chunk. Each time that is full, it moves the items into a trie.
struct LongBuilder : Vector {
  Value items[kChunkSize];
  VectorTrie trie;
  int64_t moved;

  // The first item starts a leaf of the trie, and the last claims all the slots before it.
  void MoveItems() {
    trie.Append(moved, items[0], this);
    std::copy_n(items, count, ForWriting(trie.tail)->items);
    if (count > 1) trie.Append(moved + count - 1, items[count - 1], this);
    moved += std::exchange(count, 0);
  }
};

KILN_INLINE FlatVector* NewBuilder(Value start, int64_t capacity) {
  const size_t bytes =
      capacity == kChunkSize ? sizeof(LongBuilder) - sizeof(Vector) : capacity * sizeof(Value);
  auto* builder = NewTracked<FlatVector>(kVectorBuilderType, bytes);
  builder->count = start.As<Vector>()->count;
  builder->hash = static_cast<int32_t>(capacity);
  CopyWords(start.As<FlatVector>()->items(), builder->count, builder->items());
  return builder;
}

[[gnu::noinline]] Value MakeRoomAndAdd(Value building, Value item) {
  if (building.As<Vector>()->hash < kChunkSize) {
    building = NewBuilder(building, kChunkSize);
  } else {
    ForWriting(building.As<LongBuilder>())->MoveItems();
  }
  return AddToBuilding(building, item);
}

// A user's `reduce` sees the result so far, and may count on its being changed in place.
KILN_INLINE bool KeepsResultToItself(Value source) {
  if (!source.IsObject()) return source.IsNil();
  const Type* type = source.object->type;
  return type == &kStageType || type->kind == TypeKind::kShape ||
         (type->kind == TypeKind::kClass && type->Implements(Interface::kIPersistentCollection));
}

[[gnu::noinline]] Value VectorOfRemaining(Cursor& cursor) {
  Values run = cursor.NextRun();
  if (run.empty()) return NewVector({});
  Value building =
      NewBuilder(NewVector({}), std::clamp<int64_t>(run.size, kLikelyCount, kChunkSize));
  for (; !run.empty(); run = cursor.NextRun()) {
    for (const Value item : run) building = AddToBuilding(building, item);
  }
  return FinishBuilding(building);
}

// For what is built in and reduces itself, such as a `repeat` or an ArrayList.
[[gnu::noinline]] Value VectorByReducing(Value collection) {
  static constexpr Type kAddType = FunctionType(
      "kiln.lang.AddToBuilding", {.invoke2 = [](Value /*self*/, Value building, Value item) {
        return AddToBuilding(building, item);
      }});
  static constexpr Object kAdd{&kAddType};
  const int64_t count = IsBuiltInJavaCollection(collection.object->type) ||
                                Implements(collection, Interface::kCounted)
                            ? SlotsOf(collection).count(collection)
                            : kLikelyCount;
  if (count == 0) return NewVector({});
  const Value empty = NewBuilder(NewVector({}), std::min(count, kChunkSize));
  return FinishBuilding(SlotsOf(collection).reduce_init(collection, &kAdd, empty));
}

}  // namespace

constinit const Type kVectorBuilderType{.name = "kiln.lang.VectorBuilder"};

Value StartBuilding(Value start, Value source) {
  if (!start.Is(kPersistentVectorType) || !KeepsResultToItself(source)) {
    return SlotsAs(start, kIEditableCollectionType).as_transient(start);
  }
  const int64_t count = start.As<Vector>()->count;
  const int64_t wanted =
      count + (IsPlainVector(source) ? source.As<Vector>()->count : kLikelyCount);
  // A size that is known here is quicker to allocate.
  if (wanted == kLikelyCount) return NewBuilder(start, kLikelyCount);
  return NewBuilder(start, std::clamp<int64_t>(wanted, 1, kChunkSize));
}

Value AddToBuildingSlowly(Value building, Value item) {
  if (!building.Is(kVectorBuilderType)) {
    KILN_TAIL_CALL return SlotsAs(building, kITransientCollectionType).conj(building, item);
  }
  KILN_TAIL_CALL return MakeRoomAndAdd(building, item);
}

Value FinishBuilding(Value building) {
  if (!building.Is(kVectorBuilderType)) {
    return SlotsAs(building, kITransientCollectionType).persistent(building);
  }
  auto* builder = building.As<FlatVector>();
  if (builder->hash == kChunkSize && building.As<LongBuilder>()->moved > 0) {
    auto* rest = ForWriting(building.As<LongBuilder>());
    rest->MoveItems();
    const Value vector = VectorFromTrie(rest->trie, rest->moved, kNil);
    // Nodes point to their owner, which must not keep this version alive for later ones.
    *rest = {};
    return vector;
  }
  if (builder->count == 0 || builder->hash - builder->count > kMostSpareSlots) {
    return NewVector({builder->items(), static_cast<size_t>(builder->count)});
  }
  builder->type = &kPersistentVectorType;
  builder->hash = 0;
  return builder;
}

// `vec`.
Value BuildVector(Value collection) {
  if (IsVector(collection)) KILN_TAIL_CALL return ToVector(collection);
  if (IsSelfReducingJavaCollection(collection)) KILN_TAIL_CALL return VectorByReducing(collection);
  if (const int64_t count = CountIfFew(collection); count != kNotFew) {
    return VectorOfFew(collection, count);
  }
  if (!ReducesByWalking(collection)) {
    if (KeepsResultToItself(collection) && Implements(collection, Interface::kIReduceInit)) {
      KILN_TAIL_CALL return VectorByReducing(collection);
    }
    KILN_TAIL_CALL return ToVector(collection);
  }
  Cursor cursor(collection);
  return VectorOfRemaining(cursor);
}

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static Object start(Object, Object)", StartBuilding),
    KILN_MEMBER("static Object add(Object, Object)", AddToBuilding),
    KILN_MEMBER("static Object finish(Object)", FinishBuilding),
    KILN_MEMBER("static Object vec(Object)", BuildVector),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kVectorBuilderType, kMembers)};

}  // namespace

KILN_MODULE(VectorBuilders, kClasses);

}  // namespace kiln
