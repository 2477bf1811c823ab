// Coding Strings as UTF-8.
#include "runtime/core/text/utf8.h"

#include <utf8proc.h>

#include <algorithm>

#include "runtime/core/printer/printer.h"
#include "runtime/core/text/text_builder.h"

namespace kiln {
namespace {

constexpr size_t kMaxSequenceBytes = 4;

size_t AsciiPrefixSize(std::string_view bytes) {
  return std::find_if(bytes.begin(), bytes.end(), [](uint8_t byte) { return byte > kMaxAscii; }) -
         bytes.begin();
}

// The JVM gives one U+FFFD for a sequence that began well and was cut short, not one for each byte.
size_t MalformedSize(std::string_view bytes) {
  for (size_t size = std::min(bytes.size(), kMaxSequenceBytes - 1); size > 1; --size) {
    uint8_t completed[kMaxSequenceBytes] = {0x80, 0x80, 0x80, 0x80};
    std::copy_n(bytes.begin(), size, completed);
    int32_t point;
    if (utf8proc_iterate(completed, kMaxSequenceBytes, &point) > 0) return size;
  }
  return 1;
}

}  // namespace

void TextBuilder::AppendUtf8(std::string_view utf8) {
  while (true) {
    const size_t ascii_size = AsciiPrefixSize(utf8);
    AppendAscii(utf8.substr(0, ascii_size));
    utf8.remove_prefix(ascii_size);
    if (utf8.empty()) return;
    int32_t point;
    const auto size =
        utf8proc_iterate(reinterpret_cast<const uint8_t*>(utf8.data()), utf8.size(), &point);
    AppendCodePoint(size > 0 ? point : kReplacementCharacter);
    utf8.remove_prefix(size > 0 ? size : MalformedSize(utf8));
  }
}

Value NewString(std::string_view utf8) {
  if (AsciiPrefixSize(utf8) == utf8.size()) return CopyToString(utf8);
  TextBuilder text;
  text.AppendUtf8(utf8);
  return text.Finish();
}

Value NewString(std::u16string_view units) { return CopyToString(units); }

size_t EncodeUtf8(TextView units, char* bytes) {
  auto* const first = reinterpret_cast<uint8_t*>(bytes);
  uint8_t* next = first;
  for (size_t i = 0; i < units.size();) {
    if (const char16_t unit = units[i]; KILN_LIKELY(unit <= kMaxAscii)) {
      *next++ = unit;
      ++i;
      continue;
    }
    const char32_t point = units.CodePointAt(i);
    i += UnitCount(point);
    next += utf8proc_encode_char(IsSurrogate(point) ? '?' : point, next);
  }
  return next - first;
}

std::string ToUtf8(Value string) {
  const TextView text = ViewOf(string);
  if (!text.is_wide()) {
    const std::string_view bytes(reinterpret_cast<const char*>(text.narrow()), text.size());
    if (AsciiPrefixSize(bytes) == bytes.size()) return std::string(bytes);
  }
  std::string utf8(3 * text.size(), 0);
  utf8.resize(EncodeUtf8(text, utf8.data()));
  return utf8;
}

std::u16string ToUtf16(Value string) {
  const TextView text = ViewOf(string);
  std::u16string units(text.size(), 0);
  text.CopyTo(units.data(), true);
  return units;
}

Value MakeSymbol(std::string_view text) { return SymbolFromText(NewString(text)); }
Value MakeKeyword(std::string_view text) { return KeywordFromText(NewString(text)); }

std::string StrText(Value value) { return ToUtf8(Str(value)); }
std::string PrText(Value value) { return ToUtf8(PrintToString(value)); }

}  // namespace kiln
