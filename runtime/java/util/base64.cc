// java.util.Base64.
#include <string>

#include "runtime/core/host/member.h"
#include "runtime/core/streams/stream.h"
#include "runtime/core/text/text_builder.h"

namespace kiln {

extern const Type kBase64Type, kBase64EncoderType, kBase64DecoderType;

namespace {

constexpr std::string_view kBasicDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view kUrlDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

constexpr size_t kMimeLineLength = 76;

struct Coder : Object {
  std::string_view digits;
  bool pads;
  bool is_mime;  // it writes short lines, and reads past what is no digit
};

Value NewCoder(const Type& type, std::string_view digits, bool pads = true, bool is_mime = false) {
  auto* coder = New<Coder>(type);
  coder->digits = digits;
  coder->pads = pads;
  coder->is_mime = is_mime;
  return coder;
}

Value DecodeUnits(const Coder& coder, TextView text) {
  TextBuilder kept;
  if (coder.is_mime) {
    for (size_t i = 0; i < text.size(); ++i) {
      const bool is_digit =
          text[i] < 0x80 && coder.digits.find(static_cast<char>(text[i])) != std::string_view::npos;
      if (is_digit || text[i] == '=') kept.Append(text[i]);
    }
    text = kept.view();
  }
  size_t end = text.size();
  while (end > 0 && text[end - 1] == '=') --end;
  if (end % 4 == 1 || (end < text.size() && text.size() != (end + 3) / 4 * 4)) {
    ThrowNew(kIllegalArgumentExceptionType, "The last unit of this Base64 text is incomplete");
  }
  std::string bytes;
  uint32_t bits = 0;
  for (size_t i = 0; i < end; ++i) {
    const size_t digit =
        text[i] < 0x80 ? coder.digits.find(static_cast<char>(text[i])) : std::string_view::npos;
    if (digit == std::string_view::npos) {
      ThrowNew(kIllegalArgumentExceptionType, "Illegal base64 character %x", text[i]);
    }
    bits = bits << 6 | digit;
    if (i % 4 != 0) bytes += static_cast<char>(bits >> (6 - i % 4 * 2));
  }
  return NewByteArray(std::string_view(bytes));
}

}  // namespace

Value Base64Encoder() { return NewCoder(kBase64EncoderType, kBasicDigits); }
Value Base64UrlEncoder() { return NewCoder(kBase64EncoderType, kUrlDigits); }
Value Base64Decoder() { return NewCoder(kBase64DecoderType, kBasicDigits); }
Value Base64UrlDecoder() { return NewCoder(kBase64DecoderType, kUrlDigits); }
Value Base64MimeEncoder() { return NewCoder(kBase64EncoderType, kBasicDigits, true, true); }
Value Base64MimeDecoder() { return NewCoder(kBase64DecoderType, kBasicDigits, true, true); }
Value Base64WithoutPadding(Value self) {
  return NewCoder(kBase64EncoderType, self.As<Coder>()->digits, false, self.As<Coder>()->is_mime);
}

Value Base64EncodeToString(Value self, Value array) {
  const Coder& coder = *self.As<Coder>();
  const TextView bytes = ArrayUnits(array);
  TextBuilder text;
  uint32_t bits = 0;
  int pending = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    bits = bits << 8 | bytes[i];
    for (pending += 8; pending >= 6; pending -= 6)
      text.Append(coder.digits[bits >> (pending - 6) & 63]);
  }
  if (pending > 0) text.Append(coder.digits[bits << (6 - pending) & 63]);
  while (coder.pads && text.size() % 4 != 0) text.Append('=');
  if (!coder.is_mime) return text.Finish();
  TextBuilder lines;
  for (size_t start = 0; start < text.size(); start += kMimeLineLength) {
    if (start > 0) lines.AppendAscii("\r\n");
    lines.AppendText(text.view().Slice(start, std::min(start + kMimeLineLength, text.size())));
  }
  return lines.Finish();
}

Value Base64Encode(Value self, Value array) {
  return NewByteArray(ViewOf(Base64EncodeToString(self, array)));
}
Value Base64DecodeString(Value self, Value text) {
  return DecodeUnits(*self.As<Coder>(), ViewOf(text));
}
Value Base64Decode(Value self, Value array) {
  return DecodeUnits(*self.As<Coder>(), ArrayUnits(array));
}

constinit const Type kBase64Type{.name = "java.util.Base64"};
constinit const Type kBase64EncoderType{.name = "java.util.Base64$Encoder"};
constinit const Type kBase64DecoderType{.name = "java.util.Base64$Decoder"};

namespace {

constexpr Member kBase64Members[] = {
    KILN_MEMBER("static Base64$Encoder getEncoder()", Base64Encoder),
    KILN_MEMBER("static Base64$Encoder getUrlEncoder()", Base64UrlEncoder),
    KILN_MEMBER("static Base64$Decoder getDecoder()", Base64Decoder),
    KILN_MEMBER("static Base64$Encoder getMimeEncoder()", Base64MimeEncoder),
    KILN_MEMBER("static Base64$Decoder getMimeDecoder()", Base64MimeDecoder),
    KILN_MEMBER("static Base64$Decoder getUrlDecoder()", Base64UrlDecoder),
};
constexpr Member kEncoderMembers[] = {
    KILN_MEMBER("byte[] encode(byte[])", Base64Encode),
    KILN_MEMBER("String encodeToString(byte[])", Base64EncodeToString),
    KILN_MEMBER("Base64$Encoder withoutPadding()", Base64WithoutPadding),
};
constexpr Member kDecoderMembers[] = {
    KILN_MEMBER("byte[] decode(String)", Base64DecodeString),
    KILN_MEMBER("byte[] decode(byte[])", Base64Decode),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kBase64Type, kBase64Members),
    KILN_CLASS(kBase64EncoderType, kEncoderMembers),
    KILN_CLASS(kBase64DecoderType, kDecoderMembers),
};

}  // namespace

KILN_MODULE(Base64, kClasses);

}  // namespace kiln
