// The methods of the clojure.lang collection interfaces, each a call of its slot.
#include "runtime/clojure/lang/slot_calls.h"
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

Value MapAssocNew(Value self, Value key, Value value) {
  const Value arguments[] = {key, value};
  const Value own = TryUserMethod(self, KILN_KEYWORD("assocEx"), arguments);
  if (own != kAbsent) return CheckCast(own, kIPersistentMapType);
  if (Contains(self, key)) ThrowNew(kRuntimeExceptionType, "Key already present");
  return Assoc(self, key, value);
}

int64_t VectorLength(Value self) {
  const Value own = TryUserMethod(self, KILN_KEYWORD("length"));
  return own != kAbsent ? ToInt(own) : Count(self);
}

namespace {

constexpr Member kHashEq[] = {KILN_MEMBER("int hasheq()", SlotHashEq)};
constexpr Member kComparing[] = {KILN_MEMBER("int compareTo(Object)", SlotCompareTo)};
constexpr Member kOrdering[] = {KILN_MEMBER("int compare(Object, Object)", SlotCompare)};
constexpr Member kIterating[] = {KILN_MEMBER("Iterator iterator()", SlotIterator)};
constexpr Member kIteration[] = {
    KILN_MEMBER("boolean hasNext()", SlotHasNext),
    KILN_MEMBER("Object next()", SlotNext),
};
constexpr Member kCounting[] = {KILN_MEMBER("int count()", SlotCount)};
constexpr Member kSequencing[] = {KILN_MEMBER("ISeq seq()", SlotSeq)};
constexpr Member kReversing[] = {KILN_MEMBER("ISeq rseq()", SlotRseq)};
constexpr Member kAnyCollection[] = {
    KILN_MEMBER("int count()", SlotCount),
    KILN_MEMBER("IPersistentCollection cons(Object)", SlotCons),
    KILN_MEMBER("IPersistentCollection empty()", SlotEmpty),
    KILN_MEMBER("boolean equiv(Object)", SlotEquiv),
};
constexpr Member kStack[] = {
    KILN_MEMBER("Object peek()", SlotPeek),
    KILN_MEMBER("IPersistentStack pop()", SlotPop),
};
constexpr Member kIndexing[] = {
    KILN_MEMBER("Object nth(int)", SlotNth),
    KILN_MEMBER("Object nth(int, Object)", SlotNthOr),
};
constexpr Member kLookup[] = {
    KILN_MEMBER("Object valAt(Object)", SlotValAt),
    KILN_MEMBER("Object valAt(Object, Object)", SlotValAtOr),
};
constexpr Member kEntryLookup[] = {
    KILN_MEMBER("boolean containsKey(Object)", SlotContainsKey),
    KILN_MEMBER("IMapEntry entryAt(Object)", SlotEntryAt),
};
constexpr Member kAssociating[] = {KILN_MEMBER("Associative assoc(Object, Object)", SlotAssoc)};
constexpr Member kVectors[] = {
    KILN_MEMBER("IPersistentVector assocN(int, Object)", SlotAssocN),
    KILN_MEMBER("int length()", VectorLength),
};
constexpr Member kMaps[] = {
    KILN_MEMBER("IPersistentMap assocEx(Object, Object)", MapAssocNew),
    KILN_MEMBER("IPersistentMap without(Object)", SlotWithout),
};
constexpr Member kMembership[] = {
    KILN_MEMBER("boolean contains(Object)", SlotContains),
    KILN_MEMBER("Object get(Object)", SlotGet),
};
constexpr Member kSets[] = {KILN_MEMBER("IPersistentSet disjoin(Object)", SlotDisjoin)};
constexpr Member kEntries[] = {
    KILN_MEMBER("Object key()", SlotKey),
    KILN_MEMBER("Object val()", SlotVal),
};
constexpr Member kSeqs[] = {
    KILN_MEMBER("Object first()", SlotFirst),
    KILN_MEMBER("ISeq next()", SlotNext),
    KILN_MEMBER("ISeq more()", SlotMore),
};
constexpr Member kChunkedSeqs[] = {
    KILN_MEMBER("IChunk chunkedFirst()", SlotChunkedFirst),
    KILN_MEMBER("ISeq chunkedNext()", SlotChunkedNext),
    KILN_MEMBER("ISeq chunkedMore()", SlotChunkedMore),
};
constexpr Member kChunks[] = {KILN_MEMBER("IChunk dropFirst()", SlotDropFirst)};
constexpr Member kDropping[] = {KILN_MEMBER("Sequential drop(int)", SlotDrop)};
constexpr Member kReducing[] = {KILN_MEMBER("Object reduce(IFn)", SlotReduce)};
constexpr Member kReducingFrom[] = {KILN_MEMBER("Object reduce(IFn, Object)", SlotReduceInit)};
constexpr Member kReducingEntries[] = {KILN_MEMBER("Object kvreduce(IFn, Object)", SlotKvReduce)};
constexpr Member kSorting[] = {
    KILN_MEMBER("Comparator comparator()", SlotComparator),
    KILN_MEMBER("Object entryKey(Object)", SlotEntryKey),
    KILN_MEMBER("ISeq seq(boolean)", SlotSortedSeq),
    KILN_MEMBER("ISeq seqFrom(Object, boolean)", SlotSeqFrom),
};
constexpr Member kEditing[] = {KILN_MEMBER("ITransientCollection asTransient()", SlotAsTransient)};
constexpr Member kTransients[] = {
    KILN_MEMBER("ITransientCollection conj(Object)", SlotConj),
    KILN_MEMBER("IPersistentCollection persistent()", SlotPersistent),
};
constexpr Member kTransientAssociating[] = {
    KILN_MEMBER("ITransientAssociative assoc(Object, Object)", SlotAssoc)};
constexpr Member kTransientVectors[] = {
    KILN_MEMBER("ITransientVector assocN(int, Object)", SlotAssocN),
    KILN_MEMBER("ITransientVector pop()", SlotPop),
};
constexpr Member kTransientMaps[] = {KILN_MEMBER("ITransientMap without(Object)", SlotWithout)};
constexpr Member kTransientSets[] = {KILN_MEMBER("ITransientSet disjoin(Object)", SlotDisjoin)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kIHashEqType, kHashEq),
    KILN_CLASS(kComparableType, kComparing),
    KILN_CLASS(kComparatorType, kOrdering),
    KILN_CLASS(kIterableType, kIterating),
    KILN_CLASS(kIteratorType, kIteration),
    KILN_CLASS(kCountedType, kCounting),
    KILN_CLASS(kSeqableType, kSequencing),
    KILN_CLASS(kReversibleType, kReversing),
    KILN_CLASS(kIPersistentCollectionType, kAnyCollection),
    KILN_CLASS(kIPersistentStackType, kStack),
    KILN_CLASS(kIndexedType, kIndexing),
    KILN_CLASS(kILookupType, kLookup),
    KILN_CLASS(kAssociativeType, kEntryLookup),
    KILN_CLASS(kAssociativeType, kAssociating),
    KILN_CLASS(kIPersistentVectorType, kVectors),
    KILN_CLASS(kIPersistentMapType, kMaps),
    KILN_CLASS(kIPersistentSetType, kMembership),
    KILN_CLASS(kIPersistentSetType, kSets),
    KILN_CLASS(kIMapEntryType, kEntries),
    KILN_CLASS(kISeqType, kSeqs),
    KILN_CLASS(kIChunkedSeqType, kChunkedSeqs),
    KILN_CLASS(kIChunkType, kChunks),
    KILN_CLASS(kIChunkType, kReducingFrom),
    KILN_CLASS(kIDropType, kDropping),
    KILN_CLASS(kIReduceType, kReducing),
    KILN_CLASS(kIReduceInitType, kReducingFrom),
    KILN_CLASS(kIKVReduceType, kReducingEntries),
    KILN_CLASS(kSortedType, kSorting),
    KILN_CLASS(kIEditableCollectionType, kEditing),
    KILN_CLASS(kITransientCollectionType, kTransients),
    KILN_CLASS(kITransientAssociativeType, kTransientAssociating),
    KILN_CLASS(kITransientAssociative2Type, kEntryLookup),
    KILN_CLASS(kITransientVectorType, kTransientVectors),
    KILN_CLASS(kITransientMapType, kTransientMaps),
    KILN_CLASS(kITransientSetType, kMembership),
    KILN_CLASS(kITransientSetType, kTransientSets),
};

}  // namespace

KILN_MODULE(CollectionInterfaces, kClasses);

}  // namespace kiln
