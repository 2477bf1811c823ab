// The collection functions of clojure.core: first the commonest types, then the interfaces in the
// order that the JVM tries them. Each leaves its rarer cases to another function, and so needs no
// frame.
#include "runtime/core/collections/operations.h"

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/lazy_seq.h"
#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/peeks.h"
#include "runtime/core/collections/runs.h"
#include "runtime/core/collections/user_collections.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/own_method.h"
#include "runtime/core/text/string.h"
#include "runtime/core/user_type.h"

namespace kiln {
namespace {

[[noreturn, gnu::cold]] void ThrowUnsupported(const Type& error, const char* operation,
                                              Value value) {
  ThrowNew(error, "%s not supported on this type: %s", operation, TypeOf(value)->name);
}

// What the cursor has yet to reach. It is apart so that callers need not keep the seq in a
// register.
[[gnu::noinline]] int64_t CountRemaining(Cursor& cursor) {
  int64_t count = 0;
  while (const size_t size = cursor.NextRun().size) count += static_cast<int64_t>(size);
  return LongToInt(count);
}

// A Cursor reads each item that it passes, which such a seq could notice or fail at.
bool MustSkipUnread(Value collection) {
  return IsUserDefined(collection) || IsProjection(collection);
}

[[gnu::noinline]] int64_t CountUnread(Cursor& start) {
  int64_t count = 0;
  for (Value seq = Seq(start.TakeCollection()); !seq.IsNil(); seq = Next(seq), ++count) {
    if (Implements(seq, Interface::kCounted)) return LongToInt(count + Count(seq));
  }
  return LongToInt(count);
}

Value NoSuchItem(Value fallback) {
  if (fallback == kAbsent) ThrowNew(kIndexOutOfBoundsExceptionType, "Index out of bounds");
  return fallback;
}

[[gnu::noinline]] Value EarlyItem(Value collection, int64_t index, Value fallback) {
  for (Value seq = Seq(collection); !seq.IsNil(); seq = Next(seq), --index) {
    if (const Values run = RunAtHand(seq); InBounds(index, run.size)) return run[index];
    if (index == 0) return First(seq);
  }
  return NoSuchItem(fallback);
}

[[gnu::noinline]] Value ItemAfter(Cursor& cursor, int64_t skipped, Value fallback) {
  for (Values run = cursor.NextRun(); !run.empty(); run = cursor.NextRun()) {
    if (InBounds(skipped, run.size)) return run[skipped];
    skipped -= static_cast<int64_t>(run.size);
  }
  return NoSuchItem(fallback);
}

// `nth` of what is neither Indexed nor Sequential. It throws if `fallback` is kAbsent.
[[gnu::noinline]] Value NthOfOther(Value collection, int64_t index, Value fallback) {
  const Type* type = TypeOf(collection);
  const bool must_exist = fallback == kAbsent;
  if (index < 0 && !must_exist) return fallback;
  const auto lacks_index = [&] { return !must_exist && index >= Count(collection); };
  if (type->Implements(Interface::kCharSequence)) {
    return lacks_index() ? fallback : BoxChar(type->slots->char_at(collection, index));
  }
  if (IsArray(collection)) return lacks_index() ? fallback : ArrayGet(collection, index);
  const Slots& built_in = *BuiltInBase(type)->slots;
  if (built_in.nth != nullptr && FindOwnMethod(collection, KILN_KEYWORD("get"), 2).IsNil()) {
    return must_exist ? built_in.nth(collection, index)
                      : built_in.nth_or(collection, index, fallback);
  }
  if (type->Implements(Interface::kRandomAccess) && type->Implements(Interface::kList)) {
    return lacks_index() ? fallback : type->slots->get(collection, BoxInt(index));
  }
  if (!type->Implements(Interface::kMapEntry)) {
    ThrowUnsupported(kUnsupportedOperationExceptionType, "nth", collection);
  }
  if (InBounds(index, 2)) return index == 0 ? Key(collection) : Val(collection);
  if (must_exist) ThrowIndexOutOfBounds(index, 2);
  return fallback;
}

// Inlined, so that the only copy of a seq's head is the one that the cursor overwrites.
KILN_INLINE Value NthOfUnindexed(Value collection, int64_t index, Value fallback) {
  if (collection.IsNil()) return fallback == kAbsent ? kNil : fallback;
  if (!collection.IsObject()) return NthOfOther(collection, index, fallback);
  const Type* type = collection.object->type;
  if (type != &kStageType) {
    if (!type->Implements(Interface::kSequential)) {
      // The entries of Java's maps are mostly destructured.
      if (type->Implements(Interface::kMapEntry) && !HasUserMethods(type) && InBounds(index, 2)) {
        return (index == 0 ? type->slots->key : type->slots->val)(collection);
      }
      return NthOfOther(collection, index, fallback);
    }
    // Destructuring asks for the first few items, which are not worth a cursor.
    if (constexpr int64_t kEarlyItems = 4; InBounds(index, kEarlyItems)) {
      return EarlyItem(collection, index, fallback);
    }
  }
  if (index >= 0 && MustSkipUnread(collection))
    return EarlyItem(Release(collection), index, fallback);
  Cursor cursor(index < 0 ? kNil : collection);
  return ItemAfter(cursor, index, fallback);
}

// The index that `get` and `contains?` make of a key, for strings and arrays.
bool IsIndexable(Value collection, Value key) {
  return (IsString(collection) || IsArray(collection)) && IsNumber(key);
}

bool IsAnySet(const Type* type) {
  return type->Implements(Interface::kIPersistentSet) ||
         type->Implements(Interface::kITransientSet);
}

KILN_INLINE bool HasValAt(const Type* type) {
  return type->Implements(Interface::kILookup) || type == &kPersistentHashSetType;
}

// Whether `get` finds nothing in what has no `val_at`, such as a keyword, a function or a list.
KILN_INLINE bool HasNoKeys(const Type* type) {
  return !IsAnySet(type) && !type->Implements(Interface::kMap) && type != &kStringType &&
         type->kind != TypeKind::kArray;
}

// `get` on what is no ILookup.
[[gnu::noinline]] Value GetFromOther(Value collection, Value key, Value fallback) {
  const Type* type = TypeOf(collection);
  const Slots& slots = *type->slots;
  const bool is_set = IsAnySet(type);
  if (is_set || type->Implements(Interface::kMap)) {
    if (!HasUserMethods(type)) return slots.val_at_or(collection, key, fallback);
    const bool is_present = (is_set ? slots.contains : slots.contains_key)(collection, key);
    return is_present ? slots.get(collection, key) : fallback;
  }
  if (!IsIndexable(collection, key)) return fallback;
  const int64_t index = UncheckedToInt(key);
  return InBounds(index, Count(collection)) ? Nth(collection, index) : fallback;
}

[[gnu::noinline]] Value SeqOfOther(Value collection) {
  const Type* type = TypeOf(collection);
  // An empty java.util list is not worth an iterator.
  if (type->Implements(Interface::kList) && IsSelfReducingJavaCollection(collection) &&
      type->slots->count(collection) == 0) {
    return kNil;
  }
  if (type->Implements(Interface::kIterable)) return IteratorSeq(type->slots->iterator(collection));
  if (IsArray(collection)) return SeqOfArray(collection);
  if (type->Implements(Interface::kCharSequence)) return SeqOfText(collection);
  if (type->Implements(Interface::kMap)) return SeqOfJavaMap(collection);
  ThrowNew(kIllegalArgumentExceptionType, "Don't know how to create ISeq from: %s", type->name);
}

[[gnu::noinline]] Value FirstOfOther(Value collection) {
  if (collection.Is(kStageType)) {
    return collection.As<RunSource>()->Pull() ? collection.As<RunSource>()->run[0] : kNil;
  }
  const Value seq = Seq(collection);
  if (seq.IsNil()) return kNil;
  KILN_TAIL_CALL return seq.object->type->slots->first(seq);
}

[[gnu::noinline]] Value NextOfOther(Value collection) {
  if (IsPlainVector(collection)) return collection.object->type->slots->drop(collection, 1);
  const Value seq = Seq(collection);
  if (seq.IsNil()) return kNil;
  KILN_TAIL_CALL return seq.object->type->slots->next(seq);
}

[[gnu::noinline]] Value RestOfOther(Value collection) {
  if (IsPlainVector(collection)) return OrEmptyList(NextOfOther(collection));
  const Value seq = Seq(collection);
  if (seq.IsNil()) return EmptyList();
  KILN_TAIL_CALL return seq.object->type->slots->more(seq);
}

[[gnu::noinline]] int64_t CountOfOther(Value collection) {
  if (!collection.IsObject()) {
    ThrowUnsupported(kUnsupportedOperationExceptionType, "count", collection);
  }
  const Type* type = collection.object->type;
  if (IsProjection(collection) && IsBuiltInMap(TypeOf(WholeMapOf(collection)))) {
    return Count(WholeMapOf(collection));
  }
  if (type->Implements(Interface::kIPersistentCollection) || type == &kStageType) {
    const auto count = MustSkipUnread(collection) ? CountUnread : CountRemaining;
    Cursor cursor(collection);
    return count(cursor);
  }
  if (type->Implements(Interface::kCharSequence)) return type->slots->length(collection);
  if (type->Implements(Interface::kCollection) || type->Implements(Interface::kMap)) {
    return CollectionSize(collection);
  }
  if (type->Implements(Interface::kMapEntry)) return 2;
  if (IsArray(collection)) return collection.As<Array>()->length;
  ThrowUnsupported(kUnsupportedOperationExceptionType, "count", collection);
}

// A java.util list with random access has the slots of `nth`.
KILN_INLINE bool IsIndexedJavaList(Value collection) {
  return collection.IsObject() && IsBuiltInJavaCollection(collection.object->type) &&
         collection.object->type->slots->nth != nullptr;
}

// The item of a string or of an array's seq, or else kAbsent.
KILN_INLINE Value ItemAtHand(Value collection, int64_t index) {
  if (IsString(collection) && InBounds(index, collection.As<String>()->length)) {
    return BoxChar(collection.As<String>()->At(index));
  }
  if (collection.Is(kArraySeqType) && InBounds(index, collection.As<ArraySeq>()->items.size)) {
    return collection.As<ArraySeq>()->items[index];
  }
  return kAbsent;
}

[[gnu::noinline]] int64_t CountSlowly(Value collection) {
  if (IsBuiltInJavaCollection(TypeOf(collection))) KILN_TAIL_CALL return CollectionSize(collection);
  Value tail = collection;
  const int64_t cells = SkipFewCells(tail);
  if (tail.IsNil()) return cells;
  if (IsObjectWith(tail, Interface::kCounted) && !IsUserDefined(tail)) {
    return LongToInt(cells + tail.object->type->slots->count(tail));
  }
  ClearStackForTailCall();
  KILN_TAIL_CALL return CountOfOther(collection);
}

[[gnu::noinline]] Value NthSlowly(Value collection, int64_t index) {
  return NthOfUnindexed(collection, index, kAbsent);
}

[[gnu::noinline]] Value NthOrSlowly(Value collection, int64_t index, Value fallback) {
  return NthOfUnindexed(collection, index, fallback);
}

[[gnu::noinline]] Value GetSlowly(Value collection, Value key) {
  const Type* type = collection.object->type;
  if (HasUserMethods(type) && (IsAnySet(type) || type->Implements(Interface::kMap))) {
    KILN_TAIL_CALL return type->slots->get(collection, key);
  }
  return GetFromOther(collection, key, kNil);
}

// A user's method must never see kAbsent.
[[gnu::noinline]] Value GetOrAbsentFromUser(Value collection, Value key, Value /*absent*/) {
  static constexpr Object kMissing{&kObjectType};
  const Value found = GetOr(collection, key, &kMissing);
  return found == &kMissing ? kAbsent : found;
}

[[gnu::noinline]] bool ContainsSlowly(Value collection, Value key) {
  if (collection.IsNil()) return false;
  if (IsIndexable(collection, key)) return InBounds(UncheckedToInt(key), Count(collection));
  ThrowUnsupported(kIllegalArgumentExceptionType, "contains?", collection);
}

[[gnu::noinline]] Value ConjToNil(Value /*nil*/, Value item) { return Cons(item, kNil); }

[[gnu::noinline]] Value AssocToNil(Value /*nil*/, Value key, Value value) {
  return Assoc(EmptyMap(), key, value);
}

}  // namespace

void ThrowIndexOutOfBounds(int64_t index, int64_t count) {
  ThrowNew(kIndexOutOfBoundsExceptionType, "Index %ld out of bounds for length %ld", index, count);
}

void ThrowFinishedTransient() {
  ThrowNew(kIllegalAccessErrorType, "Transient used after persistent! call");
}

bool IsSeqable(Value value) {
  const Type* type = TypeOf(value);
  return value.IsNil() || type->Implements(Interface::kSeqable) ||
         type->Implements(Interface::kIterable) || type->Implements(Interface::kCharSequence) ||
         type->Implements(Interface::kMap) || IsArray(value);
}

Value Seq(Value collection) {
  if (KILN_LIKELY(collection.IsObject())) {
    const Type* type = collection.object->type;
    if (type == &kLazySeqType) {
      const auto* lazy = collection.As<LazySeq>();
      if (lazy->LoadState() == LazySeq::kRealized) return lazy->content;
      KILN_TAIL_CALL return RealizeLazySeq(collection);
    }
    if (IsPlainSeqType(type)) return collection;
    if (KILN_LIKELY(type->Implements(Interface::kSeqable))) {
      KILN_TAIL_CALL return type->slots->seq(collection);
    }
  }
  if (collection.IsNil()) return kNil;
  KILN_TAIL_CALL return SeqOfOther(collection);
}

bool HasItems(Value collection) {
  if (collection.IsObject()) {
    const Type* type = collection.object->type;
    if (IsPlainSeqType(type)) return true;
    if (type->kind == TypeKind::kShape) return true;
    if (type == &kEmptyListType) return false;
    if (type == &kTrieVectorType || type == &kStringType || type == &kPersistentArrayMapType ||
        type == &kPersistentHashMapType || type == &kPersistentHashSetType) {
      return Count(collection) != 0;
    }
    if (type->Implements(Interface::kList) && IsSelfReducingJavaCollection(collection)) {
      return type->slots->count(collection) != 0;
    }
  }
  return !Seq(collection).IsNil();
}

Value First(Value collection) {
  if (collection.IsNil()) return kNil;
  if (!collection.IsObject()) KILN_TAIL_CALL return FirstOfOther(collection);
  const Type* type = collection.object->type;
  if (type == &kConsType || type == &kPersistentListType) return collection.As<ConsCell>()->first;
  if (type == &kVectorSeqType) return RunAtHand(collection)[0];
  if (type->Implements(Interface::kISeq)) KILN_TAIL_CALL return type->slots->first(collection);
  if (!IsPlainVector(collection)) KILN_TAIL_CALL return FirstOfOther(collection);
  return collection.As<Vector>()->count == 0 ? kNil : VectorRun(collection, 0)[0];
}

Value Next(Value collection) {
  if (collection.IsNil()) return kNil;
  if (collection.Is(kConsType)) KILN_TAIL_CALL return Seq(collection.As<ConsCell>()->more);
  if (!IsObjectWith(collection, Interface::kISeq)) KILN_TAIL_CALL return NextOfOther(collection);
  KILN_TAIL_CALL return collection.object->type->slots->next(collection);
}

Value Rest(Value collection) {
  if (collection.Is(kConsType)) return OrEmptyList(collection.As<ConsCell>()->more);
  if (!IsObjectWith(collection, Interface::kISeq)) KILN_TAIL_CALL return RestOfOther(collection);
  KILN_TAIL_CALL return collection.object->type->slots->more(collection);
}

Value Conj(Value collection, Value item) {
  if (collection.IsNil()) KILN_TAIL_CALL return ConjToNil(collection, item);
  KILN_TAIL_CALL return SlotsAs(collection, kIPersistentCollectionType).cons(collection, item);
}

int64_t CountByWalking(Value collection) {
  Cursor cursor(collection);
  return CountRemaining(cursor);
}

int64_t Count(Value collection) {
  if (IsPlainVector(collection)) return collection.As<Vector>()->count;
  if (IsString(collection)) return collection.As<String>()->length;
  if (!IsObjectWith(collection, Interface::kCounted)) {
    if (collection.IsNil()) return 0;
    KILN_TAIL_CALL return CountSlowly(collection);
  }
  KILN_TAIL_CALL return collection.object->type->slots->count(collection);
}

Value Nth(Value collection, int64_t index) {
  if (IsPlainVector(collection) && InBounds(index, collection.As<Vector>()->count)) {
    return VectorRun(collection, index)[0];
  }
  if (collection.Is(kArrayChunkType) && InBounds(index, collection.As<ArrayChunk>()->items.size)) {
    return collection.As<ArrayChunk>()->items[index];
  }
  if (!IsObjectWith(collection, Interface::kIndexed)) {
    if (const Value item = ItemAtHand(collection, index); item != kAbsent) return item;
    if (!IsIndexedJavaList(collection)) KILN_TAIL_CALL return NthSlowly(collection, index);
  }
  KILN_TAIL_CALL return collection.object->type->slots->nth(collection, index);
}

Value NthOr(Value collection, int64_t index, Value fallback) {
  if (IsPlainVector(collection)) {
    return InBounds(index, collection.As<Vector>()->count) ? VectorRun(collection, index)[0]
                                                           : fallback;
  }
  if (!IsObjectWith(collection, Interface::kIndexed)) {
    if (const Value item = ItemAtHand(collection, index); item != kAbsent) return item;
    if (!IsIndexedJavaList(collection) || index < 0) {
      KILN_TAIL_CALL return NthOrSlowly(collection, index, fallback);
    }
  }
  KILN_TAIL_CALL return collection.object->type->slots->nth_or(collection, index, fallback);
}

bool HasNoKeywords(const Type* type) {
  return type == &kPersistentVectorType || type == &kStringType ||
         (!HasValAt(type) && HasNoKeys(type));
}

Value Get(Value collection, Value key) {
  if (!collection.IsObject()) return kNil;
  const Type* type = collection.object->type;
  if (!HasValAt(type)) {
    if (HasNoKeys(type)) return kNil;
    KILN_TAIL_CALL return GetSlowly(collection, key);
  }
  KILN_TAIL_CALL return type->slots->val_at(collection, key);
}

Value GetOr(Value collection, Value key, Value fallback) {
  if (!collection.IsObject()) return fallback;
  const Type* type = collection.object->type;
  if (KILN_UNLIKELY(fallback == kAbsent && type->kind == TypeKind::kUser)) {
    KILN_TAIL_CALL return GetOrAbsentFromUser(collection, key, fallback);
  }
  if (!HasValAt(type)) {
    if (HasNoKeys(type)) return fallback;
    KILN_TAIL_CALL return GetFromOther(collection, key, fallback);
  }
  KILN_TAIL_CALL return type->slots->val_at_or(collection, key, fallback);
}

bool Contains(Value collection, Value key) {
  if (collection.IsObject()) {
    const Type* type = collection.object->type;
    if (type->Implements(Interface::kAssociative) || type->Implements(Interface::kMap) ||
        type->Implements(Interface::kITransientAssociative2)) {
      KILN_TAIL_CALL return type->slots->contains_key(collection, key);
    }
    if (IsAnySet(type) || type->Implements(Interface::kSet)) {
      KILN_TAIL_CALL return type->slots->contains(collection, key);
    }
  }
  KILN_TAIL_CALL return ContainsSlowly(collection, key);
}

Value Assoc(Value collection, Value key, Value value) {
  if (collection.IsNil()) KILN_TAIL_CALL return AssocToNil(collection, key, value);
  KILN_TAIL_CALL return SlotsAs(collection, kAssociativeType).assoc(collection, key, value);
}

Value Dissoc(Value map, Value key) {
  return map.IsNil() ? kNil : SlotsAs(map, kIPersistentMapType).without(map, key);
}

Value Key(Value entry) {
  if (entry.Is(kPairEntryType)) return entry.As<FlatVector>()->items()[0];
  return EntryGetKey(CheckReceiver(entry, kMapEntryType));
}

Value Val(Value entry) {
  if (entry.Is(kPairEntryType)) return entry.As<FlatVector>()->items()[1];
  return EntryGetValue(CheckReceiver(entry, kMapEntryType));
}

Value Meta(Value value) {
  return Implements(value, Interface::kIMeta) ? SlotsOf(value).meta(value) : kNil;
}

Value WithMeta(Value value, Value meta) {
  const Slots& slots = SlotsAs(value, kIObjType);
  if (!meta.IsNil() && !IsMap(meta)) ThrowWrongType(meta, kIPersistentMapType);
  return slots.with_meta(value, meta);
}

}  // namespace kiln
