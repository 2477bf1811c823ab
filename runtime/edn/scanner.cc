// Filling a Scanner.
#include "runtime/edn/scanner.h"

#include <utf8proc.h>

#include "runtime/core/text/text_view.h"
#include "runtime/java/io/readers.h"

namespace kiln {

namespace {

// It has a byte-order mark, or else half of its first character is 0.
bool LooksLikeUtf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
         bytes.substr(0, 2).find('\0') != std::string_view::npos;
}

}  // namespace

Scanner::Scanner(size_t capacity)
    : units_(static_cast<char16_t*>(AllocatePointerFree((capacity + 1) * sizeof(char16_t)))) {}

Scanner Scanner::OfString(Value text) {
  const TextView units = ViewOf(text);
  Scanner scanner(units.size());
  scanner.size_ = units.size();
  units.CopyTo(scanner.units_, true);
  return scanner;
}

Scanner Scanner::OfSource(std::string_view utf8) {
  if (LooksLikeUtf16(utf8)) throw SyntaxError{{1, 1}, "this file is in UTF-16: save it as UTF-8"};
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (utf8.starts_with(kByteOrderMark)) utf8.remove_prefix(kByteOrderMark.size());

  Scanner scanner(utf8.size());
  scanner.numbers_lines_ = true;
  const auto* in = reinterpret_cast<const uint8_t*>(utf8.data());
  const uint8_t* const end = in + utf8.size();
  char16_t* out = scanner.units_;
  while (in < end) {
    if (*in == '\r') {
      *out++ = '\n';
      in += in + 1 < end && in[1] == '\n' ? 2 : 1;
    } else if (*in < 0x80) {
      *out++ = *in++;
    } else {
      int32_t code_point = 0;
      const auto length = utf8proc_iterate(in, end - in, &code_point);
      if (length < 0) break;
      in += length;
      if (UnitCount(code_point) == 2) {
        *out++ = HighSurrogate(code_point);
        code_point = LowSurrogate(code_point);
      }
      *out++ = code_point;
    }
  }
  scanner.size_ = out - scanner.units_;

  if (in < end) {
    while (scanner.Take() != kEnd) continue;
    throw SyntaxError{scanner.position(), "invalid UTF-8: save the file with that encoding"};
  }
  return scanner;
}

Scanner Scanner::OfStream(Value reader) {
  Scanner scanner(1);
  scanner.stream_ = CheckReceiver(reader, kPushbackReaderType);
  if (IsInstance(reader, kLineNumberingPushbackReaderType)) {
    scanner.numbers_lines_ = true;
    scanner.position_ = {static_cast<int>(LineNumberingReaderLine(reader)),
                         static_cast<int>(LineNumberingReaderColumn(reader))};
  }
  return scanner;
}

int Scanner::Refill() {
  if (stream_.IsNil()) return kEnd;
  const int64_t unit = StreamReadUnit(stream_);
  if (unit < 0) {
    stream_ = kNil;  // a terminal would wait for input again
    return kEnd;
  }
  units_[0] = unit;
  size_ = 1;
  next_ = 0;
  return units_[0];
}

void Scanner::GiveBackLookahead() {
  if (!stream_.IsNil() && next_ < size_) PushbackReaderUnread(stream_, units_[next_++]);
}

}  // namespace kiln
