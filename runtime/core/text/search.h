// The steps of searching text, for loops that cannot afford a call at each place.
#pragma once

#include <algorithm>

#include "runtime/core/text/text_view.h"

namespace kiln {

// Finds where `part`, which is not empty, may start, by its first and last units.
template <typename Unit>
class Sieve {
 public:
  static constexpr size_t kPlaces = kBlockBytes / sizeof(Unit);

  KILN_INLINE Sieve(TextView text, TextView part)
      : units_(reinterpret_cast<const Unit*>(text.narrow())),
        gap_(part.size() - 1),
        first_(part[0]),
        last_(part[gap_]) {}

  // Among the kPlaces places from `start` on.
  KILN_INLINE LaneSet<Unit> AtBlock(size_t start) const {
    return Sift(LoadBlock(units_ + start), LoadBlock(units_ + start + gap_));
  }
  // Among `count` places, from 1 to kPlaces.
  KILN_INLINE LaneSet<Unit> AtFew(size_t start, size_t count) const {
    LaneSet<Unit> places = Sift(LoadPartialBlock(units_ + start, count),
                                LoadPartialBlock(units_ + start + gap_, count));
    places.KeepFirst(count);
    return places;
  }
  // Among as many of the places from `start` to `end` as fit a block.
  KILN_INLINE LaneSet<Unit> AtNext(size_t start, size_t end) const {
    return KILN_LIKELY(end - start > kPlaces) ? AtBlock(start) : AtFew(start, end - start);
  }

 private:
  KILN_INLINE LaneSet<Unit> Sift(Lanes<Unit> firsts, Lanes<Unit> lasts) const {
    return LaneSet<Unit>((firsts == first_) & (lasts == last_));
  }

  const Unit* units_;
  size_t gap_;
  // For narrow text these are only the low bytes of a wide part.
  Unit first_, last_;
};

// As String.lastIndexOf, in text that is not wide. `unit` is not NUL, which the padding of a block
// would match.
KILN_INLINE int64_t FindLastByte(TextView text, uint8_t unit, int64_t from) {
  if (from < 0) return -1;
  size_t end = std::min(static_cast<size_t>(from) + 1, text.size());
  for (; end > kBlockBytes; end -= kBlockBytes) {
    const LaneSet<uint8_t> places(LoadBlock(text.narrow() + end - kBlockBytes) == unit);
    if (!places.empty()) return static_cast<int64_t>(end - kBlockBytes + places.last());
  }
  const LaneSet<uint8_t> places(LoadPartialBlock(text.narrow(), end) == unit);
  return places.empty() ? -1 : static_cast<int64_t>(places.last());
}

}  // namespace kiln
