// Text that takes a block or two, and so needs neither a loop nor a call.
#pragma once

#include "runtime/core/memory.h"
#include "runtime/core/text/text_view.h"

namespace kiln {

// Latin-1 text that fits a block, as most of what is searched for does.
class ShortText {
 public:
  static bool Fits(TextView text) { return !text.is_wide() && text.size() <= kBlockBytes; }

  KILN_INLINE explicit ShortText(TextView text)
      : block_(LoadPartialBlock(text.narrow(), text.size())), size_(text.size()) {}

  // There must be as many units at `units` as this has.
  KILN_INLINE bool IsAt(const uint8_t* units) const {
    return !HoldsInSomeLane(LoadPartialBlock(units, size_) != block_);
  }
  // Writes a whole block, and returns where the text ends in it.
  KILN_INLINE uint8_t* WriteTo(uint8_t* out) const {
    StoreBlock(block_, out);
    return out + size_;
  }

 private:
  Lanes<uint8_t> block_;
  size_t size_;
};

// Room for a String whose units take this many bytes. It is not cleared, and has no header yet.
KILN_INLINE String* AllocateStringCell(size_t unit_bytes) {
  static_assert(sizeof(String) == kGranuleBytes && kBlockBytes == kGranuleBytes);
  const size_t granules = 1 + (unit_bytes + kBlockBytes - 1) / kBlockBytes;
  if (!kSanitizesAddresses && KILN_LIKELY(granules <= kMaxInlineGranules)) {
    CellRun& run = cell_runs[RunIndex(CellKind::kPointerFree, granules)];
    if (KILN_LIKELY(run.offset != 0)) {
      return reinterpret_cast<String*>(TakeCell(run, granules * kGranuleBytes));
    }
  }
  return static_cast<String*>(AllocatePointerFree(granules * kGranuleBytes));
}

// A String with room for this many blocks.
template <size_t kBlocks>
KILN_INLINE String* AllocateShortString(size_t length, bool is_wide = false) {
  auto* string = static_cast<String*>(
      Allocate<CellKind::kPointerFree>(sizeof(String) + kBlocks * kBlockBytes));
  *string = {{&kStringType}, static_cast<uint32_t>(length), is_wide, 0};
  return string;
}

}  // namespace kiln
