// The clojure.lang collection classes by name, with the constructors and static members that
// libraries call: RT, Util and Murmur3 among them.
#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/clojure/lang/persistent_queue.h"
#include "runtime/core/collections/sort.h"
#include "runtime/core/murmur.h"
#include "runtime/core/host/member.h"
#include "runtime/core/state/core_vars.h"

namespace kiln {

Value IteratorOf(Value collection) {
  if (!Implements(collection, Interface::kIterable)) return NewSeqIterator(Seq(collection));
  return SlotsOf(collection).iterator(collection);
}

Value NaturalComparator() { return Order().comparator(); }
Value EmptyVector() { return NewVector({}); }
Value EmptyHashMap() { return NewHashMap({}); }
Value EmptyHashSet() { return NewHashSet({}); }
Value EmptySortedMap() { return NewSortedMap(kNil, {}); }
Value EmptySortedSet() { return NewSortedSet(kNil, {}); }

Value SecondItem(Value items) { return First(Next(items)); }
Value ThirdItem(Value items) { return SecondItem(Next(items)); }
Value FourthItem(Value items) { return ThirdItem(Next(items)); }
Value FirstArgument(Value first, Value /*second*/) { return first; }
Value ClassOrNil(Value value) { return value.IsNil() ? kNil : ClassValue(*ClassOf(value)); }
Value RtTrue() { return kTrue; }
Value RtFalse() { return kFalse; }
Value RtNamespaceVar() { return &var_ns; }
Value RtInVar() { return &var_in; }
Value RtOutVar() { return &var_out; }
Value RtErrVar() { return &var_err; }
Value MapKeyIterator(Value map) { return NewSeqIterator(Keys(map)); }
Value MapValueIterator(Value map) { return NewSeqIterator(Vals(map)); }
Value SeqOfListOfItems(Value items) { return Seq(ListOfItems(items)); }
Value SneakyThrow(Value throwable) { Throw(throwable); }
Value RuntimeExceptionSaying(Value message) { return NewThrowable(kRuntimeExceptionType, message); }

Value VectorOfItems(Value items) { return NewVector(ItemsOf(items)); }
Value CheckedMapOfItems(Value items) { return NewMapLiteral(ItemsOf(items)); }
Value CheckedSetOfItems(Value items) { return NewSetLiteral(ItemsOf(items)); }
Value CheckedHashMapOfItems(Value items) {
  return MapConj(EmptyHashMap(), CheckedMapOfItems(items));
}
Value NaturalMapOfItems(Value items) { return SortedMapOfItems(kNil, items); }
Value NaturalSetOfItems(Value items) { return SortedSetOfItems(kNil, items); }
Value HashMapOfMap(Value map) { return MapConj(EmptyHashMap(), map); }
Value ArrayMapOfMap(Value map) { return MapConj(EmptyMap(), map); }

int64_t MurmurHashInt(int64_t number) { return murmur::HashInt(static_cast<int32_t>(number)); }
int64_t MurmurHashLong(int64_t number) { return murmur::HashLong(number); }

extern const Type kRtType, kUtilType, kMurmurType, kLazilyPersistentVectorType;
constinit const Type kRtType{.name = "clojure.lang.RT"};
constinit const Type kUtilType{.name = "clojure.lang.Util"};
constinit const Type kMurmurType{.name = "clojure.lang.Murmur3"};
constinit const Type kLazilyPersistentVectorType{.name = "clojure.lang.LazilyPersistentVector"};

namespace {

constexpr Member kRtMembers[] = {
    KILN_MEMBER("static Comparator DEFAULT_COMPARATOR", NaturalComparator),
    KILN_MEMBER("static Boolean T", RtTrue),
    KILN_MEMBER("static Boolean F", RtFalse),
    KILN_MEMBER("static Var CURRENT_NS", RtNamespaceVar),
    KILN_MEMBER("static Var IN", RtInVar),
    KILN_MEMBER("static Var OUT", RtOutVar),
    KILN_MEMBER("static Var ERR", RtErrVar),
    KILN_MEMBER("static Iterator iter(Object)", IteratorOf),
    KILN_MEMBER("static ISeq seq(Object)", Seq),
    KILN_MEMBER("static boolean canSeq(Object)", IsSeqable),
    KILN_MEMBER("static Object first(Object)", First),
    KILN_MEMBER("static Object second(Object)", SecondItem),
    KILN_MEMBER("static Object third(Object)", ThirdItem),
    KILN_MEMBER("static Object fourth(Object)", FourthItem),
    KILN_MEMBER("static int length(ISeq)", Count),
    KILN_MEMBER("static ISeq arrayToList(Object[])", SeqOfListOfItems),
    KILN_MEMBER("static IPersistentMap mapUniqueKeys(Object[])", CheckedMapOfItems),
    KILN_MEMBER("static ISeq next(Object)", Next),
    KILN_MEMBER("static ISeq more(Object)", Rest),
    KILN_MEMBER("static ISeq cons(Object, Object)", Cons),
    KILN_MEMBER("static IPersistentCollection conj(IPersistentCollection, Object)", Conj),
    KILN_MEMBER("static int count(Object)", Count),
    KILN_MEMBER("static Object nth(Object, int)", Nth),
    KILN_MEMBER("static Object nth(Object, int, Object)", NthOr),
    KILN_MEMBER("static Object get(Object, Object)", Get),
    KILN_MEMBER("static Object get(Object, Object, Object)", GetOr),
    KILN_MEMBER("static boolean contains(Object, Object)", Contains),
    KILN_MEMBER("static Object find(Object, Object)", FindEntry),
    KILN_MEMBER("static Associative assoc(Object, Object, Object)", Assoc),
    KILN_MEMBER("static Object dissoc(Object, Object)", Dissoc),
    KILN_MEMBER("static ISeq keys(Object)", Keys),
    KILN_MEMBER("static ISeq vals(Object)", Vals),
    KILN_MEMBER("static Object peek(Object)", Peek),
    KILN_MEMBER("static Object pop(Object)", Pop),
    KILN_MEMBER("static IPersistentMap meta(Object)", Meta),
    KILN_MEMBER("static boolean isReduced(Object)", IsReduced),
    KILN_MEMBER("static IPersistentMap map(Object[])", CheckedMapOfItems),
    KILN_MEMBER("static IPersistentSet set(Object[])", CheckedSetOfItems),
    KILN_MEMBER("static IPersistentVector vector(Object[])", VectorOfItems),
    KILN_MEMBER("static IPersistentVector subvec(IPersistentVector, int, int)", NewSubVector),
    KILN_MEMBER("static ISeq chunkIteratorSeq(Iterator)", IteratorSeq),
};
constexpr Member kUtilMembers[] = {
    KILN_MEMBER("static boolean equiv(Object, Object)", Equiv),
    KILN_MEMBER("static boolean equals(Object, Object)", Equals),
    KILN_MEMBER("static boolean identical(Object, Object)", Identical),
    KILN_MEMBER("static int compare(Object, Object)", Compare),
    KILN_MEMBER("static int hash(Object)", HashCode),
    KILN_MEMBER("static int hasheq(Object)", Hash),
    KILN_MEMBER("static boolean pcequiv(Object, Object)", Equiv),
    KILN_MEMBER("static RuntimeException sneakyThrow(Throwable)", SneakyThrow),
    KILN_MEMBER("static RuntimeException runtimeException(String)", RuntimeExceptionSaying),
    KILN_MEMBER("static int hashCombine(int, int)", CombineHashes),
    KILN_MEMBER("static Class classOf(Object)", ClassOrNil),
    KILN_MEMBER("static Object ret1(Object, Object)", FirstArgument),
};
constexpr Member kMurmurMembers[] = {
    KILN_MEMBER("static int hashInt(int)", MurmurHashInt),
    KILN_MEMBER("static int hashLong(long)", MurmurHashLong),
    KILN_MEMBER("static int hashOrdered(Iterable)", HashOrderedIterable),
    KILN_MEMBER("static int hashUnordered(Iterable)", HashUnorderedIterable),
    KILN_MEMBER("static int mixCollHash(int, int)", MixCollectionHash),
};
constexpr Member kListMembers[] = {
    KILN_MEMBER("static IPersistentList EMPTY", EmptyList),
    KILN_MEMBER("static IPersistentList create(List)", ListOfItems),
};
constexpr Member kVectorMembers[] = {
    KILN_MEMBER("static PersistentVector EMPTY", EmptyVector),
    KILN_MEMBER("static PersistentVector create(Object)", VectorOfItems),
};
constexpr Member kLazilyPersistentVectorMembers[] = {
    KILN_MEMBER("static IPersistentVector create(Object)", VectorOfItems),
    KILN_MEMBER("static IPersistentVector createOwning(Object[])", VectorOfItems),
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
constexpr Member kArrayMapMembers[] = {
    KILN_MEMBER("static PersistentArrayMap EMPTY", EmptyMap),
    KILN_MEMBER("new(Object[])", ArrayMapOfItems),
    KILN_MEMBER("static IPersistentMap create(Map)", ArrayMapOfMap),
    KILN_MEMBER("static PersistentArrayMap createAsIfByAssoc(Object[])", ArrayMapOfItems),
};
constexpr Member kHashMapMembers[] = {
    KILN_MEMBER("static PersistentHashMap EMPTY", EmptyHashMap),
    KILN_MEMBER("static IPersistentMap create(Map)", HashMapOfMap),
    KILN_MEMBER("static PersistentHashMap create(ISeq)", HashMapOfItems),
    KILN_MEMBER("static PersistentHashMap create(Object[])", HashMapOfItems),
    KILN_MEMBER("static PersistentHashMap createWithCheck(ISeq)", CheckedHashMapOfItems),
    KILN_MEMBER("static PersistentHashMap createWithCheck(Object[])", CheckedHashMapOfItems),
};
constexpr Member kHashSetMembers[] = {
    KILN_MEMBER("static PersistentHashSet EMPTY", EmptyHashSet),
    KILN_MEMBER("static PersistentHashSet create(Object)", HashSetOfItems),
    KILN_MEMBER("static PersistentHashSet createWithCheck(Object)", CheckedSetOfItems),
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
constexpr Member kQueueMembers[] = {KILN_MEMBER("static PersistentQueue EMPTY", EmptyQueue)};
constexpr Member kConsMembers[] = {KILN_MEMBER("new(Object, ISeq)", NewCons)};
constexpr Member kLazySeqMembers[] = {KILN_MEMBER("new(IFn)", NewLazySeq)};
constexpr Member kReducedMembers[] = {KILN_MEMBER("new(Object)", NewReduced)};
constexpr Member kSeqIteratorMembers[] = {KILN_MEMBER("new(Object)", NewSeqIterator)};
constexpr Member kChunkBufferMembers[] = {
    KILN_MEMBER("new(int)", NewChunkBuffer),
    KILN_MEMBER("void add(Object)", ChunkAppend),
    KILN_MEMBER("IChunk chunk()", FinishChunk),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kRtType, kRtMembers),
    KILN_CLASS(kUtilType, kUtilMembers),
    KILN_CLASS(kMurmurType, kMurmurMembers),
    KILN_CLASS(kPersistentListType, kListMembers),
    KILN_CLASS(kPersistentVectorType, kVectorMembers),
    KILN_CLASS(kLazilyPersistentVectorType, kLazilyPersistentVectorMembers),
    KILN_CLASS(kPairEntryType, kEntryMembers),
    KILN_CLASS(kAPersistentMapType, kMapMembers),
    KILN_CLASS(kAPersistentSetType, kSetMembers),
    KILN_CLASS(kPersistentArrayMapType, kArrayMapMembers),
    KILN_CLASS(kPersistentHashMapType, kHashMapMembers),
    KILN_CLASS(kPersistentHashSetType, kHashSetMembers),
    KILN_CLASS(kPersistentTreeMapType, kTreeMapMembers),
    KILN_CLASS(kPersistentTreeSetType, kTreeSetMembers),
    KILN_CLASS(kPersistentQueueType, kQueueMembers),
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
