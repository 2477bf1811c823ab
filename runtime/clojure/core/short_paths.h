// Operations whose commonest case generated code handles in line. `XCalling(..., call)` means the
// same as X, which it calls through `call` in any other case (see KILN_MARKING in core/site.h).
#pragma once

#include "runtime/clojure/core/walk.h"
#include "runtime/core/collections/array.h"
#include "runtime/core/collections/flat_vector.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/peeks.h"
#include "runtime/core/equality.h"
#include "runtime/core/memory.h"
#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/text/names.h"

// Precedes a statement whose call is to be inlined.
#ifdef __clang__
#define KILN_INLINING [[clang::always_inline]]
#else
#define KILN_INLINING
#endif

namespace kiln {

extern const Type kTrieVectorType, kPairEntryType;

// A vector whose `count` items, from 1 to 32, the caller then stores.
KILN_INLINE Value NewUnfilledVector(int32_t count) {
  auto* vector = NewTracked<FlatVector>(kPersistentVectorType, count * sizeof(Value));
  vector->count = count;
  return vector;
}
KILN_INLINE Value& ItemOf(Value flat_vector, int64_t index) {
  return flat_vector.As<FlatVector>()->items()[index];
}

KILN_INLINE bool HasFlatItem(Value collection, int64_t index) {
  return KILN_LIKELY((collection.Is(kPersistentVectorType) || collection.Is(kPairEntryType)) &&
                     InBounds(index, static_cast<uint32_t>(collection.As<Vector>()->count)));
}

KILN_INLINE Value NthCalling(Value collection, int64_t index, auto call) {
  return HasFlatItem(collection, index) ? ItemOf(collection, index) : call(Nth, collection, index);
}

KILN_INLINE Value NthOrCalling(Value collection, int64_t index, Value fallback, auto call) {
  return HasFlatItem(collection, index) ? ItemOf(collection, index)
                                        : call(NthOr, collection, index, fallback);
}

KILN_INLINE int64_t CountCalling(Value collection, auto call) {
  const bool is_vector = collection.Is(kPersistentVectorType) || collection.Is(kTrieVectorType);
  return KILN_LIKELY(is_vector) ? collection.As<Vector>()->count : call(Count, collection);
}

KILN_INLINE bool HasItemsCalling(Value collection, auto call) {
  if (collection.Is(kPersistentVectorType)) return collection.As<Vector>()->count != 0;
  return !collection.IsNil() && call(HasItems, collection);
}

KILN_INLINE Value KeyCalling(Value entry, auto call) {
  return KILN_LIKELY(entry.Is(kPairEntryType)) ? ItemOf(entry, 0) : call(Key, entry);
}
KILN_INLINE Value ValCalling(Value entry, auto call) {
  return KILN_LIKELY(entry.Is(kPairEntryType)) ? ItemOf(entry, 1) : call(Val, entry);
}

KILN_INLINE int64_t UncheckedToLongCalling(Value number, auto call) {
  return KILN_LIKELY(number.IsFixnum()) ? number.AsFixnum() : call(UncheckedToLong, number);
}

// A call whose one argument is a number, and so perhaps an index.
inline Value InvokeOnNumber(Value function, Value number) { return Invoke(function, number); }
KILN_INLINE Value InvokeOnNumberCalling(Value function, Value number, auto call) {
  if (function.Is(kPersistentVectorType) && number.IsFixnum() &&
      HasFlatItem(function, number.AsFixnum())) {
    return ItemOf(function, number.AsFixnum());
  }
  return call(InvokeOnNumber, function, number);
}

// `=` where one side is a keyword, a character, a boolean or nil. Any other object must be asked,
// since a lazy seq is realised by that, and a user's type may answer as it likes.
KILN_INLINE bool EquivToTokenCalling(Value a, Value b, auto call) {
  if (a == b) return true;
  if (KILN_LIKELY((!a.IsObject() || IsKeyword(a)) && (!b.IsObject() || IsKeyword(b)))) return false;
  return call(EquivSlowly, a, b);
}

// `=` where one side is a String. Most others differ from it in length.
KILN_INLINE bool EquivToStringCalling(Value a, Value b, auto call) {
  if (KILN_LIKELY(IsString(a) && IsString(b) && StringLength(a) != StringLength(b))) return false;
  return a == b || call(EquivSlowly, a, b);
}

KILN_INLINE Value MinCalling(Value a, Value b, auto call) {
  return KILN_LIKELY(a.IsFixnum() && b.IsFixnum()) ? (a.bits < b.bits ? a : b) : call(Min, a, b);
}
KILN_INLINE Value MaxCalling(Value a, Value b, auto call) {
  return KILN_LIKELY(a.IsFixnum() && b.IsFixnum()) ? (a.bits > b.bits ? a : b) : call(Max, a, b);
}

KILN_INLINE int64_t CompareCalling(Value a, Value b, auto call) {
  return KILN_LIKELY(a.IsFixnum() && b.IsFixnum()) ? (a.bits > b.bits) - (a.bits < b.bits)
                                                   : call(Compare, a, b);
}

// `XInLine` is the same for an X that runs no Clojure code, and so needs no mark.

KILN_INLINE bool ReducesByWalkingInLine(Value collection) {
  return collection.Is(kPersistentVectorType) || ReducesByWalking(collection);
}
KILN_INLINE Value StartWalkInLine(Value collection) {
  return collection.Is(kPersistentVectorType) ? collection : StartWalk(collection);
}

KILN_INLINE int64_t ArrayLengthInLine(Value array) {
  return IsArray(array) ? array.As<Array>()->length : ArrayLength(array);
}

KILN_INLINE Value NewReducedInLine(Value value) {
  auto* reduced = New<Reduced>(kReducedType);
  reduced->value = value;
  return reduced;
}

// ToLong of what is mostly a Long already. A hash or a seed is no fixnum.
KILN_INLINE int64_t AnyLongOrConverted(Value value) {
  if (KILN_LIKELY(value.IsFixnum())) return value.AsFixnum();
  return value.Is(kLongType) ? UnboxLong(value) : ToLongSlowly(value);
}

bool CharacterIsDigit(char16_t unit);
bool CharacterIsWhitespace(char16_t unit);
inline constexpr char16_t kLastAscii = 0x7F;
KILN_INLINE bool CharacterIsDigitInLine(char16_t unit) {
  return KILN_LIKELY(unit <= kLastAscii) ? unit >= '0' && unit <= '9' : CharacterIsDigit(unit);
}
KILN_INLINE bool CharacterIsWhitespaceInLine(char16_t unit) {
  constexpr char16_t kFileSeparator = 0x1C;
  if (unit > ' ') return KILN_UNLIKELY(unit > kLastAscii) && CharacterIsWhitespace(unit);
  return unit >= kFileSeparator || (unit >= '\t' && unit <= '\r');
}

// A test for a kind of number, which every fixnum passes.
template <bool Test(Value)>
KILN_INLINE bool FixnumOr(Value value) {
  return value.IsFixnum() || Test(value);
}

}  // namespace kiln
