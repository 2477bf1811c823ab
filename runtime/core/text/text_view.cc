// Copying, comparing and searching text of either width.
#include "runtime/core/text/text_view.h"

#include <algorithm>
#include <cstring>

#include "runtime/core/fast_paths.h"
#include "runtime/core/text/search.h"
#include "runtime/core/text/short_text.h"
#include "runtime/core/text/widths.h"

namespace kiln {
namespace {

constexpr size_t kLongPart = 256;

KILN_INLINE bool IsAtSiftedPlace(TextView text, size_t place, TextView part) {
  return (part.size() <= 2 && (text.is_wide() || !part.is_wide())) || text.HasAt(place, part);
}

// These search the places below `end`, at each of which `part` would lie within the text.
template <typename Unit, typename IsAt>
KILN_INLINE int64_t SiftForward(const Sieve<Unit>& sieve, size_t start, size_t end, IsAt is_at) {
  for (; start < end; start += sieve.kPlaces) {
    for (LaneSet<Unit> places = sieve.AtNext(start, end); KILN_UNLIKELY(!places.empty());
         places.RemoveFirst()) {
      if (is_at(start + places.first())) return start + places.first();
    }
  }
  return -1;
}

template <typename Unit>
[[gnu::noinline]] int64_t FindForward(TextView text, TextView part, size_t start, size_t end) {
  return SiftForward(Sieve<Unit>(text, part), start, end,
                     [=](size_t place) { return IsAtSiftedPlace(text, place, part); });
}

KILN_INLINE int64_t FindShortForward(TextView text, TextView part, size_t start, size_t end) {
  return SiftForward(Sieve<uint8_t>(text, part), start, end,
                     [=](size_t place) { return ShortText(part).IsAt(text.narrow() + place); });
}

template <typename Unit>
[[gnu::noinline]] int64_t FindBackward(TextView text, TextView part, size_t end) {
  const Sieve<Unit> sieve(text, part);
  while (end > 0) {
    const bool is_whole = end > sieve.kPlaces;
    LaneSet<Unit> places = is_whole ? sieve.AtBlock(end - sieve.kPlaces) : sieve.AtFew(0, end);
    end = is_whole ? end - sieve.kPlaces : 0;
    for (; KILN_UNLIKELY(!places.empty()); places.RemoveLast()) {
      if (IsAtSiftedPlace(text, end + places.last(), part)) return end + places.last();
    }
  }
  return -1;
}

[[gnu::noinline]] size_t CommonPrefixAcrossWidths(TextView a, TextView b, size_t count) {
  size_t same = 0;
  while (same < count && a[same] == b[same]) ++same;
  return same;
}

KILN_INLINE size_t CommonUnits(TextView a, TextView b, size_t count) {
  if (KILN_UNLIKELY(a.is_wide() != b.is_wide())) return CommonPrefixAcrossWidths(a, b, count);
  return CommonPrefix(a.narrow(), b.narrow(), count << a.is_wide()) >> a.is_wide();
}

}  // namespace

bool TextView::FitsLatin1() const {
  if (!is_wide_) return true;
  const auto* units = reinterpret_cast<const uint16_t*>(wide());
  for (size_t i = 0; i < size_; i += kBlockBytes / sizeof(uint16_t)) {
    if (HoldsInSomeLane(LoadUpToBlock(units + i, size_ - i) > uint16_t{kMaxLatin1})) return false;
  }
  return true;
}

void TextView::CopyToOtherWidth(void* destination) const {
  if (!is_wide_) {
    Widen(narrow(), size_, static_cast<char16_t*>(destination));
  } else {
    Narrow(wide(), size_, static_cast<uint8_t*>(destination));
  }
}

int64_t TextView::Compare(TextView other) const {
  const size_t shared = std::min(size(), other.size());
  const size_t same = CommonUnits(*this, other, shared);
  return same < shared ? (*this)[same] - other[same] : static_cast<int64_t>(size() - other.size());
}

bool TextView::operator==(TextView other) const { return size_ == other.size_ && HasAt(0, other); }

bool TextView::HasAt(int64_t index, TextView part) const {
  if (index < 0 || index + part.size_ > size_) return false;
  if (is_wide() || !ShortText::Fits(part)) {
    KILN_TAIL_CALL return HasAnyTextAt(index, part);
  }
  return ShortText(part).IsAt(narrow() + index);
}

bool TextView::HasAnyTextAt(int64_t index, TextView part) const {
  return CommonUnits(From(index), part, part.size_) == part.size_;
}

[[gnu::noinline]] int64_t TextView::FindAnyUnit(TextView text, char16_t unit, int64_t from) {
  const size_t start = std::clamp<int64_t>(from, 0, text.size());
  if (text.is_wide()) return FindForward<uint16_t>(text, {&unit, 1, true}, start, text.size());
  if (unit > kMaxLatin1 || start == text.size()) return -1;
  const void* found = std::memchr(text.narrow() + start, unit, text.size() - start);
  return found == nullptr ? -1 : static_cast<const uint8_t*>(found) - text.narrow();
}

int64_t TextView::Find(TextView part, int64_t from) const {
  if (part.size_ == 1) return FindUnit(part[0], from);
  const size_t start = std::clamp<int64_t>(from, 0, size_);
  if (part.empty()) return start;
  if (start + part.size_ > size_) return -1;
  const size_t end = size_ - part.size_ + 1;
  if (is_wide_) return FindForward<uint16_t>(*this, part, start, end);
  if (ShortText::Fits(part)) return FindShortForward(*this, part, start, end);
  if (part.size_ < kLongPart || part.is_wide_) return FindForward<uint8_t>(*this, part, start, end);
  // This takes linear time, where the sieve could compare most of a long part at every place.
  const void* found = memmem(narrow() + start, size_ - start, part.units_, part.size_);
  return found == nullptr ? -1 : static_cast<const uint8_t*>(found) - narrow();
}

int64_t TextView::FindLast(TextView part, int64_t from) const {
  if (!is_wide_ && !part.is_wide_ && part.size_ == 1 && part[0] != 0) {
    return FindLastByte(*this, part[0], from);
  }
  const int64_t last = std::min<int64_t>(from, size() - part.size());
  if (last < 0) return -1;
  if (part.empty()) return last;
  return is_wide_ ? FindBackward<uint16_t>(*this, part, last + 1)
                  : FindBackward<uint8_t>(*this, part, last + 1);
}

}  // namespace kiln
