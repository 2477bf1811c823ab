// A growable buffer for making Strings.
#pragma once

#include <string_view>

#include "runtime/core/text/text_view.h"

namespace kiln {

// Holds Latin-1 until a wider unit arrives, and allocates nothing while the text is short. Keep it
// on a stack or in a scanned cell; cleared memory is an empty builder.
class TextBuilder {
 public:
  TextBuilder() {}  // not `= default`, under which `TextBuilder{}` would clear the inline area
  // Starts in `room`, which must outlive it.
  template <size_t N>
  explicit TextBuilder(char16_t (&room)[N])
      : heap_(reinterpret_cast<uint8_t*>(room)), capacity_(sizeof room) {}
  TextBuilder(const TextBuilder&) = delete;
  TextBuilder& operator=(const TextBuilder&) = delete;

  size_t size() const { return size_; }
  char16_t At(size_t index) const { return view()[index]; }
  // Good until the next change.
  TextView view() const { return {bytes(), size_, is_wide_}; }

  void Append(char16_t unit) {
    if (AppendInPlace(unit)) return;
    Grow(size_ + 1, unit > kMaxLatin1);
    Store(size_++, unit);
  }
  // Does nothing and returns false if the builder would have to grow.
  bool AppendInPlace(char16_t unit) {
    if (KILN_UNLIKELY(size_ >= capacity_ || (unit > kMaxLatin1 && !is_wide_))) return false;
    Store(size_++, unit);
    return true;
  }
  void AppendCodePoint(char32_t point);
  // `text` may be a view of this builder.
  void AppendText(TextView text);
  // Does nothing and returns false unless the text is short, and there is room to spare.
  KILN_INLINE bool AppendInPlace(TextView text) {
    if (KILN_UNLIKELY(text.is_wide() || text.size() > kBlockBytes || is_wide_ ||
                      size_ + kBlockBytes > capacity_)) {
      return false;
    }
    uint8_t* end = bytes() + size_;
    size_ += text.size();
    StoreBlock(LoadPartialBlock(text.narrow(), text.size()), end);
    return true;
  }
  void AppendAscii(std::string_view ascii) { AppendText(ascii); }
  // Malformed input becomes U+FFFD.
  void AppendUtf8(std::string_view utf8);
  // Throws if `string` is no String.
  void AppendString(Value string) { AppendText(ViewOf(string)); }
  void AppendLong(int64_t number);
  // Appends what String.valueOf gives, so "null" for nil.
  void AppendValue(Value value);

  // None of these checks its indices. Resize pads with NUL, and `text` is no view of this builder.
  void Set(size_t index, char16_t unit);
  void Replace(size_t start, size_t end, TextView text);
  void Resize(size_t size);
  void Clear() { size_ = 0; }
  // Keeps surrogate pairs in order.
  void Reverse();

  // Makes room for `size` units, and widens them if asked to.
  void Reserve(size_t size, bool needs_wide) {
    if (size > capacity_ || (needs_wide && !is_wide_)) Grow(size, needs_wide);
  }

  // A String of the text so far. The builder keeps its text.
  Value Finish() const { return CopyToString(view()); }

 private:
  static constexpr size_t kInlineUnits = 32;

  const uint8_t* bytes() const {
    return heap_ != nullptr ? heap_ : reinterpret_cast<const uint8_t*>(inline_);
  }
  uint8_t* bytes() { return heap_ != nullptr ? heap_ : reinterpret_cast<uint8_t*>(inline_); }
  void Store(size_t index, char16_t unit) {
    if (is_wide_) {
      reinterpret_cast<char16_t*>(bytes())[index] = unit;
    } else {
      bytes()[index] = static_cast<uint8_t>(unit);
    }
  }
  void Grow(size_t size, bool needs_wide);
  void AppendAnyText(TextView text);
  void AppendOtherValue(Value value);

  uint8_t* heap_ = nullptr;  // null while the text is in inline_
  size_t size_ = 0;
  size_t capacity_ = sizeof inline_;  // in units of the current width
  bool is_wide_ = false;
  char16_t inline_[kInlineUnits];
};

}  // namespace kiln
