// Joining text whose length is known, straight into its String.
#pragma once

#include "runtime/core/numbers/digits.h"
#include "runtime/core/text/names.h"
#include "runtime/core/text/short_text.h"

namespace kiln {

// Fills a Latin-1 String from its end. Each part is copied in whole blocks that end where it does.
// What they write before its start is covered by the next part, or at last by the header. And since
// a String's header is a block long, reading them needs neither a mask nor a test.
class BackwardWriter {
 public:
  KILN_INLINE explicit BackwardWriter(size_t length)
      : string_(AllocateStringCell(length)),
        length_(length),
        start_(reinterpret_cast<uint8_t*>(string_ + 1) + length) {}

  KILN_INLINE void PrependUnit(uint8_t unit) { *--start_ = unit; }
  KILN_INLINE void PrependNumber(int64_t number) { start_ = PrependLong(number, start_); }
  KILN_INLINE void PrependString(const String& part) {
    constexpr size_t kFewBlocks = 4;
    const size_t length = part.length;
    start_ -= length;
    if (KILN_UNLIKELY(length > kFewBlocks * kBlockBytes)) {
      std::memcpy(start_, part.narrow(), length);
      return;
    }
    auto offset = static_cast<ptrdiff_t>(length);
#pragma GCC unroll 1
    do {
      offset -= kBlockBytes;
      StoreBlock(LoadBlock(part.narrow() + offset), start_ + offset);
    } while (offset > 0);
  }
  // Without a keyword's colon.
  KILN_INLINE void PrependName(const Name& name) {
    PrependString(*name.name.As<String>());
    if (name.ns.IsNil()) return;
    PrependUnit('/');
    PrependString(*name.ns.As<String>());
  }

  KILN_INLINE Value Finish() {
    *string_ = {{&kStringType}, static_cast<uint32_t>(length_), false, 0};
    return string_;
  }

 private:
  String* string_;
  size_t length_;
  uint8_t* start_;
};

// How many units BackwardWriter takes for these. For wide text it is above kMaxStringLength.
KILN_INLINE size_t NarrowLength(const String& string) {
  return string.length + (size_t{string.is_wide} << 31);
}
KILN_INLINE size_t NarrowLength(const Name& name) {
  return NarrowLength(*name.name.As<String>()) +
         (name.ns.IsNil() ? 0 : NarrowLength(*name.ns.As<String>()) + 1);
}

}  // namespace kiln
