// Copying, comparing and searching text of either width.
#include "runtime/core/text/text_view.h"

#include <algorithm>
#include <cstring>

#include "runtime/core/text/widths.h"

namespace kiln {

bool TextView::FitsLatin1() const {
  if (!is_wide_) return true;
  // With no early exit, the loop is vectorised.
  char16_t all_bits = 0;
  for (size_t i = 0; i < size_; ++i) all_bits |= wide()[i];
  return all_bits <= kMaxLatin1;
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
  for (size_t i = 0; i < shared; ++i) {
    if (const int difference = (*this)[i] - other[i]; difference != 0) return difference;
  }
  return static_cast<int64_t>(size_) - static_cast<int64_t>(other.size_);
}

bool TextView::operator==(TextView other) const {
  if (size_ != other.size_) return false;
  if (is_wide_ != other.is_wide_) return Compare(other) == 0;
  return std::memcmp(units_, other.units_, size_ << is_wide_) == 0;
}

bool TextView::HasAt(int64_t index, TextView part) const {
  return index >= 0 && index + part.size_ <= size_ && Slice(index, index + part.size_) == part;
}

int64_t TextView::Find(TextView part, int64_t from) const {
  const size_t start = std::clamp<int64_t>(from, 0, size_);
  if (part.empty()) return start;
  if (!is_wide_ && !part.is_wide_) {
    const void* found = part.size_ == 1
                            ? std::memchr(narrow() + start, *part.narrow(), size_ - start)
                            : memmem(narrow() + start, size_ - start, part.units_, part.size_);
    return found == nullptr ? -1 : static_cast<const uint8_t*>(found) - narrow();
  }
  const char16_t first = part[0];
  for (size_t i = start; i + part.size_ <= size_; ++i) {
    if ((*this)[i] == first && HasAt(i, part)) return i;
  }
  return -1;
}

int64_t TextView::FindLast(TextView part, int64_t from) const {
  for (int64_t i = std::min<int64_t>(from, size_ - part.size_); i >= 0; --i) {
    if (part.empty() || ((*this)[i] == part[0] && HasAt(i, part))) return i;
  }
  return -1;
}

}  // namespace kiln
