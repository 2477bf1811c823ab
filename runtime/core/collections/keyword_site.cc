#include "runtime/core/collections/keyword_site.h"

#include <algorithm>

#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/peeks.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/thread_context.h"

namespace kiln {
namespace {

uint8_t PlaceOf(const Type* type, Value keyword) {
  if (HasNoKeywords(type)) return KeyPlaces::kMissing;
  if (type->kind != TypeKind::kShape && type->kind != TypeKind::kRecord) return KeyPlaces::kMustAsk;
  const Values names = static_cast<const Layout*>(type)->field_names;
  const size_t index = std::find(names.begin(), names.end(), keyword) - names.begin();
  if (index < names.size) return std::min<size_t>(index, KeyPlaces::kMustAsk);
  // A record may have further keys.
  return type->kind == TypeKind::kShape ? KeyPlaces::kMissing : KeyPlaces::kMustAsk;
}

// Fills the entry for a type and a subject. What it held moves next door, where it is found again
// at little cost, so two that want one entry can take turns.
KILN_INLINE KeyPlaces Learn(const Type* type, const void* subject, Values keywords) {
  KnownPlaces& entry = EntryForPlaces(type, subject);
  std::swap(entry, known_places[(&entry - known_places) ^ 1]);
  if (entry.type == type && entry.subject == subject) return entry.places;
  KeyPlaces places{0};
  for (size_t i = 0; i < keywords.size; ++i) {
    places.bytes |= uint64_t{PlaceOf(type, keywords[i])} << 8 * i;
  }
  entry = {type, subject, places};
  return places;
}

[[gnu::noinline]] Value LearnAndLookUp(KeywordSite& site, Value collection, Value keyword,
                                       Value fallback) {
  Learn(collection.object->type, keyword.object, {&keyword, 1});
  KILN_TAIL_CALL return LookUpAndRemember(site, collection, keyword, fallback);
}

}  // namespace

constinit thread_local KnownPlaces known_places[KnownPlaces::kPerThread] = {};

KeyPlaces LearnKeyPlaces(const Type* type, Values keywords) {
  return Learn(type, keywords.data, keywords);
}

Value LookUpBeyondFields(Value collection, Value keyword, Value fallback) {
  CheckStack();
  if (fallback == kAbsent) return Get(collection, keyword);
  KILN_TAIL_CALL return GetOr(collection, keyword, fallback);
}

Value LookUpAndRemember(KeywordSite& site, Value collection, Value keyword, Value fallback) {
  if (!collection.IsObject()) return fallback == kAbsent ? kNil : fallback;
  const Type* type = collection.object->type;
  const KnownPlaces& known = EntryForPlaces(type, keyword.object);
  if (KILN_UNLIKELY(known.type != type || known.subject != keyword.object)) {
    KILN_TAIL_CALL return LearnAndLookUp(site, collection, keyword, fallback);
  }
  const uint8_t place = known.places.Of(0);
  if (place < KeyPlaces::kMustAsk) {
    const uint64_t word = reinterpret_cast<uint64_t>(type) << KeywordSite::kIndexBits | place;
    __atomic_store_n(&site.word, word, __ATOMIC_RELAXED);
  }
  return LookUpAt(place, collection, keyword, fallback);
}

}  // namespace kiln
