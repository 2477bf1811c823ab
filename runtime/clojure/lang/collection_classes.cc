// The clojure.lang collection classes that have no file of their own, with the constructors and
// static members that libraries call. Their code is in runtime/core/collections.
#include "runtime/clojure/lang/collection_classes.h"

#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/host/member.h"

namespace kiln {

Value TheEmptyList() { return EmptyList(); }
Value EmptySortedMap() { return NewSortedMap(kNil, {}); }
Value EmptySortedSet() { return NewSortedSet(kNil, {}); }

Value MapKeyIterator(Value map) { return NewSeqIterator(Keys(map)); }
Value MapValueIterator(Value map) { return NewSeqIterator(Vals(map)); }

Value VectorOfItems(Value items) { return NewVector(ItemsOf(items)); }
Value CheckedMapOfItems(Value items) { return NewMapLiteral(ItemsOf(items)); }
Value CheckedSetOfItems(Value items) { return NewSetLiteral(ItemsOf(items)); }
Value NaturalMapOfItems(Value items) { return SortedMapOfItems(kNil, items); }
Value NaturalSetOfItems(Value items) { return SortedSetOfItems(kNil, items); }

namespace {

constexpr Member kListMembers[] = {
    KILN_MEMBER("static PersistentList$EmptyList EMPTY", TheEmptyList),
    KILN_MEMBER("static IPersistentList create(List)", ListOfItems),
};
constexpr Member kEntryMembers[] = {
    KILN_MEMBER("new(Object, Object)", NewMapEntry),
    KILN_MEMBER("static clojure.lang.MapEntry create(Object, Object)", NewMapEntry),
};
constexpr Member kMapMembers[] = {
    KILN_MEMBER("static int mapHash(IPersistentMap)", MapHashCode),
    KILN_MEMBER("static int mapHasheq(IPersistentMap)", MapHashEq),
    KILN_MEMBER("static boolean mapEquals(IPersistentMap, Object)", MapEquals),
    KILN_MEMBER("Iterator keyIterator()", MapKeyIterator),
    KILN_MEMBER("Iterator valIterator()", MapValueIterator),
};
constexpr Member kSetMembers[] = {
    KILN_MEMBER("static boolean setEquals(IPersistentSet, Object)", SetEquiv),
};
constexpr Member kTreeMapMembers[] = {
    KILN_MEMBER("static PersistentTreeMap EMPTY", EmptySortedMap),
    KILN_MEMBER("static PersistentTreeMap create(ISeq)", NaturalMapOfItems),
    KILN_MEMBER("static PersistentTreeMap create(Comparator, ISeq)", SortedMapOfItems),
};
constexpr Member kTreeSetMembers[] = {
    KILN_MEMBER("static PersistentTreeSet EMPTY", EmptySortedSet),
    KILN_MEMBER("static PersistentTreeSet create(ISeq)", NaturalSetOfItems),
    KILN_MEMBER("static PersistentTreeSet create(Comparator, ISeq)", SortedSetOfItems),
};
constexpr Member kConsMembers[] = {KILN_MEMBER("new(Object, ISeq)", NewCons)};
constexpr Member kLazySeqMembers[] = {KILN_MEMBER("new(IFn)", NewLazySeq)};
constexpr Member kReducedMembers[] = {KILN_MEMBER("new(Object)", NewReduced)};
constexpr Member kSeqIteratorMembers[] = {KILN_MEMBER("new(ISeq)", NewSeqIterator),
                                          KILN_MEMBER("new(Object)", NewSeqIterator)};
constexpr Member kChunkBufferMembers[] = {
    KILN_MEMBER("new(int)", NewChunkBuffer),
    KILN_MEMBER("void add(Object)", ChunkAppend),
    KILN_MEMBER("IChunk chunk()", FinishChunk),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kPersistentListType, kListMembers),
    KILN_CLASS(kPairEntryType, kEntryMembers),
    KILN_CLASS(kAPersistentMapType, kMapMembers),
    KILN_CLASS(kAPersistentSetType, kSetMembers),
    KILN_CLASS(kPersistentTreeMapType, kTreeMapMembers),
    KILN_CLASS(kPersistentTreeSetType, kTreeSetMembers),
    KILN_CLASS(kConsType, kConsMembers),
    KILN_CLASS(kLazySeqType, kLazySeqMembers),
    KILN_CLASS(kReducedType, kReducedMembers),
    KILN_CLASS(kSeqIteratorType, kSeqIteratorMembers),
    KILN_CLASS(kChunkBufferType, kChunkBufferMembers),
    KILN_CLASS(kObjType),
    KILN_CLASS(kASeqType),
    KILN_CLASS(kEmptyListType),
    KILN_CLASS(kArraySeqType),
    KILN_CLASS(kStringSeqType),
    KILN_CLASS(kVectorSeqType),
    KILN_CLASS(kReverseVectorSeqType),
    KILN_CLASS(kKeySeqType),
    KILN_CLASS(kValSeqType),
    KILN_CLASS(kChunkedConsType),
    KILN_CLASS(kArrayChunkType),
    KILN_CLASS(kLongRangeType),
    KILN_CLASS(kRangeType),
    KILN_CLASS(kRepeatType),
    KILN_CLASS(kIterateType),
    KILN_CLASS(kCycleType),
    KILN_CLASS(kAPersistentVectorType),
    KILN_CLASS(kAMapEntryType),
    KILN_CLASS(kSubVectorType),
    KILN_CLASS(kTransientVectorType),
    KILN_CLASS(kATransientMapType),
    KILN_CLASS(kATransientSetType),
};

}  // namespace

KILN_MODULE(CollectionClasses, kClasses);

}  // namespace kiln
