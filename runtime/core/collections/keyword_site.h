// Looking up constant keywords in shaped maps and records, which hold their keys in their type.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

// Remembers where one keyword was last found: the Layout's address above the field's index, in one
// word so that threads need no lock.
struct KeywordSite {
  static constexpr int kIndexBits = 16;
  uint64_t word = 0;
};

// GetOr, which also fills `site` if `collection` is a shaped map or a record with this field.
// In this file a fallback of kAbsent means Get: a user's ILookup can tell the two apart.
Value LookUpAndRemember(KeywordSite& site, Value collection, Value keyword, Value fallback);

inline Value LookUp(KeywordSite& site, Value collection, Value keyword, Value fallback) {
  const uint64_t word = __atomic_load_n(&site.word, __ATOMIC_RELAXED);
  if (KILN_LIKELY(collection.IsObject() && reinterpret_cast<uint64_t>(collection.object->type) ==
                                               word >> KeywordSite::kIndexBits)) {
    return collection.As<Instance>()->fields()[static_cast<uint16_t>(word)];
  }
  return LookUpAndRemember(site, collection, keyword, fallback);
}

// A lookup with a fallback is often given nil.
inline Value LookUpOr(KeywordSite& site, Value collection, Value keyword, Value fallback) {
  return collection.IsNil() ? fallback : LookUp(site, collection, keyword, fallback);
}

// Where the values of one type keep each of a few keywords, in a byte for each: the index of a
// field, or one of the two marks. Code that reads several keys of one map, as destructuring does,
// finds these once, at a cost that does not depend on how many types it meets.
struct KeyPlaces {
  static constexpr size_t kMaxKeys = 8;
  static constexpr uint8_t kMustAsk = 0xFE;  // only the collection can tell
  static constexpr uint8_t kMissing = 0xFF;
  static constexpr uint64_t kAllMissing = ~uint64_t{0};

  uint64_t bytes;

  KILN_INLINE uint8_t Of(size_t key_index) const {
    return static_cast<uint8_t>(bytes >> 8 * key_index);
  }
};

// Types never die, so each thread remembers its recent answers.
struct alignas(32) KnownPlaces {
  static constexpr int kIndexBits = 9;
  static constexpr size_t kPerThread = 1 << kIndexBits;

  const Type* type;
  const void* subject;  // a static array of keywords, or a keyword
  KeyPlaces places;
};
extern constinit thread_local KnownPlaces known_places[KnownPlaces::kPerThread];

// A hash of two addresses. Static data lies at even distances, so a product mixes all their bits.
template <int kBits>
KILN_INLINE size_t PlaceOfPair(const void* one, const void* other) {
  const auto both = static_cast<uint32_t>(3 * reinterpret_cast<uintptr_t>(one) +
                                          reinterpret_cast<uintptr_t>(other));
  return both * 0x9E37'79B9U >> (32 - kBits);
}

KILN_INLINE KnownPlaces& EntryForPlaces(const Type* type, const void* subject) {
  return known_places[PlaceOfPair<KnownPlaces::kIndexBits>(type, subject)];
}

// `keywords` is static data.
KeyPlaces LearnKeyPlaces(const Type* type, Values keywords);
KILN_INLINE KeyPlaces FindKeyPlaces(Value collection, Values keywords) {
  if (!collection.IsObject()) return {KeyPlaces::kAllMissing};
  const Type* type = collection.object->type;
  const KnownPlaces& known = EntryForPlaces(type, keywords.data);
  if (KILN_LIKELY(known.type == type && known.subject == keywords.data)) return known.places;
  return LearnKeyPlaces(type, keywords);
}

// For a keyword whose place is no field.
Value LookUpBeyondFields(Value collection, Value keyword, Value fallback);

KILN_INLINE Value LookUpAt(uint8_t place, Value collection, Value keyword, Value fallback) {
  if (KILN_LIKELY(place < KeyPlaces::kMustAsk)) return collection.As<Instance>()->fields()[place];
  if (place == KeyPlaces::kMissing) return fallback == kAbsent ? kNil : fallback;
  return LookUpBeyondFields(collection, keyword, fallback);
}

}  // namespace kiln
