// What programs cannot see of the collections: representations, sharing, locks and memory.
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "runtime/core/collections/keyword_site.h"
#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/collections/sort.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

Value Range(int64_t end) { return NewRange(Fixnum(0), Fixnum(end), Fixnum(1)); }
Value Keyed(const char* key, int64_t value) { return Assoc(kNil, MakeKeyword(key), Fixnum(value)); }

TEST(VectorTest, IsFlatOnlyWhileSmallAndWithoutMetadata) {
  const Value full = ToVector(Range(32));
  EXPECT_TRUE(IsFlatVector(full));
  EXPECT_FALSE(IsFlatVector(Conj(full, kNil)));
  EXPECT_TRUE(IsFlatVector(Pop(Conj(full, kNil))));
  EXPECT_FALSE(IsFlatVector(WithMeta(full, Keyed("m", 1))));
}

TEST(VectorTest, BranchesShareATailWithoutSeeingEachOther) {
  const Value base = ToVector(Range(40));
  const Value first = Conj(base, kTrue);
  const Value second = Conj(base, kFalse);
  EXPECT_EQ(TrieOf(first).tail, TrieOf(base).tail);
  EXPECT_NE(TrieOf(second).tail, TrieOf(base).tail);
  EXPECT_EQ(Peek(Conj(Pop(first), kNil)), kNil);
  EXPECT_EQ(Peek(first), kTrue);
  EXPECT_EQ(Peek(second), kFalse);
}

TEST(VectorTest, GrowsAndShrinksThroughEveryDepth) {
  constexpr int64_t kCount = 34000;
  Value vector = NewVector({});
  for (int64_t i = 0; i < kCount; ++i) vector = Conj(vector, Fixnum(i));
  EXPECT_TRUE(Equiv(vector, Range(kCount)));
  for (int64_t left = kCount; left > 0; --left, vector = Pop(vector)) {
    ASSERT_EQ(Peek(vector), Fixnum(left - 1));
    ASSERT_EQ(Nth(vector, left / 2), Fixnum(left / 2));
  }
  EXPECT_EQ(Count(vector), 0);
}

TEST(ShapeTest, MapsWithTheSameKeysShareAShape) {
  const Value y = MakeKeyword("y");
  const Value point = Assoc(Keyed("x", 1), y, Fixnum(2));
  EXPECT_EQ(TypeOf(point)->kind, TypeKind::kShape);
  EXPECT_EQ(TypeOf(point), TypeOf(Assoc(Keyed("x", 3), y, kNil)));
  EXPECT_EQ(TypeOf(Dissoc(point, MakeKeyword("x"))), TypeOf(Keyed("y", 0)));
  EXPECT_TRUE(Assoc(point, Fixnum(1), kNil).Is(kPersistentArrayMapType));
}

TEST(ShapeTest, ALookupSiteFollowsTheShapeItIsGiven) {
  KeywordSite site;
  const Value y = MakeKeyword("y");
  EXPECT_EQ(LookUp(site, Assoc(Keyed("x", 1), y, Fixnum(2)), y, kNil), Fixnum(2));
  EXPECT_NE(site.word, 0U);
  EXPECT_EQ(LookUp(site, Keyed("y", 5), y, kNil), Fixnum(5));
  EXPECT_EQ(LookUp(site, Keyed("x", 5), y, kTrue), kTrue);
}

// A map of `count` keywords that start with `prefix`, built by assoc.
Value MapOfKeywords(const std::string& prefix, int count) {
  Value map = NewArrayMap({});
  for (int i = 0; i < count; ++i) map = Assoc(map, MakeKeyword(prefix + std::to_string(i)), kNil);
  return map;
}

TEST(ShapeTest, WideMapsAndMapsWithMetadataHaveShapes) {
  const Value wide = MapOfKeywords("w", 32);
  EXPECT_EQ(TypeOf(wide)->kind, TypeKind::kShape);
  EXPECT_EQ(ClassOf(wide), &kPersistentHashMapType);
  EXPECT_EQ(TypeOf(wide), TypeOf(Conj(MapOfKeywords("w", 3), wide)));
  EXPECT_EQ(TypeOf(WithMeta(wide, Keyed("x", 1)))->kind, TypeKind::kShape);
  EXPECT_TRUE(MapOfKeywords("w", 33).Is(kPersistentHashMapType));
}

// The last test of shapes, since it makes new ones slow to come.
TEST(ShapeTest, MapsKeyedByDataLeaveShapesForOthers) {
  const auto is_shaped = [](Value map) { return TypeOf(map)->kind == TypeKind::kShape; };
  constexpr int kKinds = 100000;
  int shaped = 0;
  for (int i = 0; i < kKinds; ++i) shaped += is_shaped(MapOfKeywords(std::to_string(i), 1));
  EXPECT_LT(shaped, kKinds / 5);
  int tries = 0;
  while (tries < kKinds && !is_shaped(MapOfKeywords("steady", 2))) ++tries;
  EXPECT_LT(tries, kKinds);
}

// Checks a long run of random changes against std::map.
void ExpectAgreesWithModel(Value map) {
  constexpr int kKeys = 3000;
  std::map<int64_t, int64_t> model;
  std::minstd_rand random;
  for (int64_t step = 0; step < 20000; ++step) {
    const auto key = static_cast<int64_t>(random() % kKeys);
    if (random() % 3 == 0) {
      model.erase(key);
      map = Dissoc(map, Fixnum(key));
    } else {
      model[key] = step;
      map = Assoc(map, Fixnum(key), Fixnum(step));
    }
  }
  EXPECT_EQ(Count(map), static_cast<int64_t>(model.size()));
  EXPECT_EQ(ItemsOf(map).size(), model.size());
  for (int64_t key = 0; key < kKeys; ++key) {
    ASSERT_EQ(Get(map, Fixnum(key)), model.contains(key) ? Fixnum(model[key]) : kNil);
  }
}

TEST(MapTest, HashMapAgreesWithAModel) { ExpectAgreesWithModel(NewHashMap({})); }
TEST(MapTest, SortedMapAgreesWithAModel) { ExpectAgreesWithModel(NewSortedMap(kNil, {})); }

TEST(SortTest, KeepsEveryItemUnderAnInconsistentComparator) {
  static constexpr Type kAlwaysBefore =
      FunctionType("test$always", {.invoke2 = [](Value, Value, Value) { return kTrue; }});
  static constexpr Object kComparatorObject{&kAlwaysBefore};
  GcVector<Value> items = ItemsOf(Range(500));
  SortValues(items.data(), items.size(), Order(&kComparatorObject));
  SortValues(items.data(), items.size(), Order());
  EXPECT_TRUE(Equiv(NewVector(items), Range(500)));
}

struct Countdown : Object {
  int64_t left;
};

Value SkipFrom(int64_t left) {
  static constexpr Type kThunk = FunctionType("test$skip", {.invoke0 = [](Value self) {
                                                const int64_t rest = self.As<Countdown>()->left;
                                                return rest == 0 ? Range(1) : SkipFrom(rest - 1);
                                              }});
  auto* thunk = New<Countdown>(kThunk);
  thunk->left = left;
  return NewLazySeq(thunk);
}

TEST(LazySeqTest, UnwrapsMillionsOfLazySeqsInConstantStack) {
  EXPECT_EQ(First(SkipFrom(3'000'000)), Fixnum(0));
}

}  // namespace
}  // namespace kiln
