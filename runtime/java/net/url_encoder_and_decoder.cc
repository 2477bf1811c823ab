// java.net.URLEncoder and URLDecoder.
#include <algorithm>

#include "runtime/core/host/member.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/net/locator_parts.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {

Value FormEncodeIn(Value text, Value charset) {
  constexpr std::string_view kSafe = ".-*_ ";
  charset = ToCharset(charset);
  const TextView units = ViewOf(text);
  const auto is_safe = [&](size_t i) {
    return units[i] <= kMaxAscii && (ascii::IsLetterOrDigit(units[i]) ||
                                     kSafe.find(static_cast<char>(units[i])) != kSafe.npos);
  };
  TextBuilder encoded;
  for (size_t start = 0, end = 0; start < units.size(); start = end) {
    while (end < units.size() && !is_safe(end)) ++end;
    if (end > start) {
      encoded.AppendAscii(
          PercentEncode(EncodeString(Substring(text, start, end), charset), "", false));
    } else {
      encoded.Append(units[end] == ' ' ? '+' : units[end]);
      ++end;
    }
  }
  return encoded.Finish();
}

Value FormDecodeIn(Value text, Value charset) {
  charset = ToCharset(charset);
  std::string encoded = ToUtf8(text);
  std::replace(encoded.begin(), encoded.end(), '+', ' ');
  TextBuilder decoded;
  for (size_t start = 0, end = 0; start < encoded.size(); start = end) {
    const size_t escapes = end = std::min(encoded.find('%', start), encoded.size());
    for (; end < encoded.size() && encoded[end] == '%'; end += 3) {
      if (!IsPercentEscape(encoded, end)) {
        ThrowNew(kIllegalArgumentExceptionType, "URLDecoder: two hex digits must follow each %%");
      }
    }
    decoded.AppendUtf8(encoded.substr(start, escapes - start));
    decoded.AppendString(
        DecodeBytes(PercentDecode(encoded.substr(escapes, end - escapes)), charset));
  }
  return decoded.Finish();
}

Value FormEncode(Value text) { return FormEncodeIn(text, Utf8Charset()); }
Value FormDecode(Value text) { return FormDecodeIn(text, Utf8Charset()); }

extern const Type kUrlEncoderType, kUrlDecoderType;
constinit const Type kUrlEncoderType{.name = "java.net.URLEncoder"};
constinit const Type kUrlDecoderType{.name = "java.net.URLDecoder"};

namespace {

constexpr Member kEncoderMembers[] = {
    KILN_MEMBER("static String encode(String)", FormEncode),
    KILN_MEMBER("static String encode(String, String)", FormEncodeIn),
    KILN_MEMBER("static String encode(String, Charset)", FormEncodeIn),
};
constexpr Member kDecoderMembers[] = {
    KILN_MEMBER("static String decode(String)", FormDecode),
    KILN_MEMBER("static String decode(String, String)", FormDecodeIn),
    KILN_MEMBER("static String decode(String, Charset)", FormDecodeIn),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kUrlEncoderType, kEncoderMembers),
                                  KILN_CLASS(kUrlDecoderType, kDecoderMembers)};

}  // namespace

KILN_MODULE(UrlCoding, kClasses);

}  // namespace kiln
