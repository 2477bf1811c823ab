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

  // The units from the lowest byte up, and then zeros.
  __uint128_t bits() const { return __builtin_bit_cast(__uint128_t, block_); }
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

// A String with room for this many blocks.
template <size_t kBlocks>
KILN_INLINE String* AllocateShortString(size_t length, bool is_wide = false) {
  auto* string = static_cast<String*>(
      Allocate<CellKind::kPointerFree>(sizeof(String) + kBlocks * kBlockBytes));
  *string = {{&kStringType}, static_cast<uint32_t>(length), is_wide, 0};
  return string;
}

}  // namespace kiln
