// java.nio.charset.Charset, and the six standard charsets.
#include "runtime/java/nio/charset/charset.h"

#include <algorithm>
#include <memory>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/streams/stream.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

constexpr char16_t kByteOrderMark = 0xFEFF;

enum class Coding : uint8_t { kUtf8, kLatin1, kAscii, kUtf16, kUtf16Big, kUtf16Little };

struct Charset : Object {
  Coding coding;
  std::string_view names[8];  // the canonical one, then aliases
};

// In the order of Coding.
constexpr Charset kCharsets[] = {
    {{&kCharsetType}, Coding::kUtf8, {"UTF-8", "UTF8"}},
    {{&kCharsetType},
     Coding::kLatin1,
     {"ISO-8859-1", "ISO8859_1", "ISO8859-1", "ISO_8859-1", "ISO_8859_1", "8859_1", "latin1",
      "l1"}},
    {{&kCharsetType}, Coding::kAscii, {"US-ASCII", "ASCII", "ANSI_X3.4-1968", "ISO646-US"}},
    {{&kCharsetType}, Coding::kUtf16, {"UTF-16", "UTF16", "UTF_16", "unicode", "UnicodeBig"}},
    {{&kCharsetType}, Coding::kUtf16Big, {"UTF-16BE", "UTF_16BE", "UnicodeBigUnmarked"}},
    {{&kCharsetType}, Coding::kUtf16Little, {"UTF-16LE", "UTF_16LE", "UnicodeLittleUnmarked"}},
};

Value CharsetOf(Coding coding) { return &kCharsets[static_cast<int>(coding)]; }

Value FindCharset(Value name) {
  const TextView wanted = ViewOf(name);
  if (wanted.is_wide()) return kNil;
  for (const Charset& charset : kCharsets) {
    for (const std::string_view known : charset.names) {
      if (known.empty()) break;
      if (known == wanted.latin1() || ascii::EqualsIgnoringCase(known, wanted.latin1())) {
        return &charset;
      }
    }
  }
  return kNil;
}

// Whether the name begins as those of a family of the JVM's other charsets do.
bool JvmMayHaveCharset(std::string_view name) {
  static constexpr std::string_view kFamilies[] = {
      "8859_",   "big5",      "cesu",    "cp",       "euc",       "gb",    "ibm",    "iso-2022",
      "iso2022", "iso-8859-", "iso8859", "iso_8859", "jis",       "koi8",  "latin",  "mac",
      "ms9",     "shift",     "sjis",    "tis",      "utf-32",    "utf32", "utf_32", "windows-",
      "x-euc",   "x-ibm",     "x-mac",   "x-utf-",   "x-windows-"};
  return std::ranges::any_of(kFamilies, [name](std::string_view family) {
    return ascii::EqualsIgnoringCase(family, name.substr(0, family.size()));
  });
}

Value RequireCharset(Value name, const Type& failure) {
  if (const Value charset = FindCharset(name); !charset.IsNil()) return charset;
  const std::string text = ToUtf8(name);
  if (JvmMayHaveCharset(text)) {
    ThrowNew(kLinkageErrorType, "Kiln has only the six standard charsets, not %s", text.c_str());
  }
  ThrowNew(failure, "%s", text.c_str());
}

// The String by which a charset was last asked for, or nil. Nearly always it is a literal.
Value& RecentNameOf(const Charset& charset) {
  static constinit Value names[std::size(kCharsets)] = {};
  return names[static_cast<int>(charset.coding)];
}

[[gnu::noinline]] Value RequireAndRemember(Value name) {
  const Value charset = RequireCharset(name, kUnsupportedEncodingExceptionType);
  __atomic_store_n(&RecentNameOf(*charset.As<Charset>()).bits, name.bits, __ATOMIC_RELAXED);
  return charset;
}

// Whether the text's own bytes are its encoding.
bool IsEncodedAlready(TextView text, Coding coding) {
  if (text.is_wide() || coding >= Coding::kUtf16) return false;
  return coding == Coding::kLatin1 || IsAscii(text.latin1());
}

[[gnu::noinline]] Value Utf8Array(TextView text) {
  char few[512];
  std::unique_ptr<char[]> many;
  if (3 * text.size() > sizeof few) many = std::make_unique_for_overwrite<char[]>(3 * text.size());
  char* bytes = many != nullptr ? many.get() : few;
  return NewByteArray(std::string_view(bytes, EncodeUtf8(text, bytes)));
}

std::string EncodeSingleBytes(TextView text, char32_t highest) {
  std::string bytes;
  for (size_t i = 0; i < text.size(); i += UnitCount(text.CodePointAt(i))) {
    bytes += static_cast<char>(text[i] <= highest ? text[i] : '?');
  }
  return bytes;
}

std::string EncodeUtf16(TextView text, Coding coding) {
  std::string bytes;
  const auto put = [&](char16_t unit) {
    if (coding == Coding::kUtf16Little) unit = __builtin_bswap16(unit);
    bytes += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
  };
  if (coding == Coding::kUtf16 && !text.empty()) put(kByteOrderMark);
  for (size_t i = 0; i < text.size(); ++i) {
    const char32_t point = text.CodePointAt(i);
    put(IsSurrogate(point) ? kReplacementCharacter : text[i]);
    if (point >= kFirstSupplementary) put(text[++i]);
  }
  return bytes;
}

Value DecodeAscii(std::string_view bytes) {
  if (IsAscii(bytes)) return CopyToString(bytes);
  TextBuilder text;
  for (const uint8_t byte : bytes) text.Append(byte <= kMaxAscii ? byte : kReplacementCharacter);
  return text.Finish();
}

Value DecodeUtf16(std::string_view bytes, Coding coding) {
  if (coding == Coding::kUtf16 &&
      (bytes.starts_with("\xFE\xFF") || bytes.starts_with("\xFF\xFE"))) {
    if (bytes[0] == '\xFF') coding = Coding::kUtf16Little;
    bytes.remove_prefix(2);
  }
  // A unit that is cut short reads as the replacement character.
  const auto take = [&]() -> char16_t {
    const std::string_view pair = bytes.substr(0, 2);
    bytes.remove_prefix(pair.size());
    if (pair.size() < 2) return kReplacementCharacter;
    const char16_t unit = static_cast<uint8_t>(pair[0]) << 8 | static_cast<uint8_t>(pair[1]);
    return coding == Coding::kUtf16Little ? __builtin_bswap16(unit) : unit;
  };
  TextBuilder text;
  while (!bytes.empty()) {
    char32_t point = take();
    if (IsHighSurrogate(point)) {
      if (const char16_t low = take(); IsLowSurrogate(low)) point = JoinSurrogates(point, low);
    }
    text.AppendCodePoint(IsSurrogate(point) ? kReplacementCharacter : point);
  }
  return text.Finish();
}

}  // namespace

Value ToCharset(Value charset_or_name) {
  if (charset_or_name.Is(kCharsetType)) return charset_or_name;
  for (const Charset& charset : kCharsets) {
    if (LoadShared(RecentNameOf(charset)) == charset_or_name && !charset_or_name.IsNil())
      return &charset;
  }
  return RequireAndRemember(charset_or_name);
}

std::string EncodeString(Value string, Value charset) {
  const Coding coding = Expect<Charset>(charset, kCharsetType)->coding;
  if (IsEncodedAlready(ViewOf(string), coding)) return std::string(ViewOf(string).latin1());
  switch (coding) {
    case Coding::kUtf8: return ToUtf8(string);
    case Coding::kLatin1: return EncodeSingleBytes(ViewOf(string), kMaxLatin1);
    case Coding::kAscii: return EncodeSingleBytes(ViewOf(string), kMaxAscii);
    default: return EncodeUtf16(ViewOf(string), coding);
  }
}

Value EncodeToArray(Value string, Value charset) {
  const TextView text = ViewOf(string);
  const Coding coding = Expect<Charset>(charset, kCharsetType)->coding;
  if (IsEncodedAlready(text, coding)) return NewByteArray(text);
  if (coding == Coding::kUtf8) return Utf8Array(text);
  return NewByteArray(std::string_view(EncodeString(string, charset)));
}

Value DecodeBytes(std::string_view bytes, Value charset) {
  switch (const Coding coding = Expect<Charset>(charset, kCharsetType)->coding) {
    case Coding::kUtf8: return NewString(bytes);
    case Coding::kLatin1: return CopyToString(bytes);
    case Coding::kAscii: return DecodeAscii(bytes);
    default: return DecodeUtf16(bytes, coding);
  }
}

Value Utf8Charset() { return CharsetOf(Coding::kUtf8); }
Value Latin1Charset() { return CharsetOf(Coding::kLatin1); }
Value AsciiCharset() { return CharsetOf(Coding::kAscii); }
Value Utf16Charset() { return CharsetOf(Coding::kUtf16); }
Value Utf16BigCharset() { return CharsetOf(Coding::kUtf16Big); }
Value Utf16LittleCharset() { return CharsetOf(Coding::kUtf16Little); }

Value CharsetForName(Value name) { return RequireCharset(name, kIllegalArgumentExceptionType); }
bool CharsetIsSupported(Value name) { return !FindCharset(name).IsNil(); }
Value CharsetName(Value self) { return NewString(self.As<Charset>()->names[0]); }

namespace {

constexpr Slots kCharsetSlots{
    .to_string = CharsetName,
    .hash_code = [](Value self) { return StringHashCode(CharsetName(self)); },
    .compare_to =
        [](Value self, Value other) {
          return CompareStrings(CharsetName(self), CharsetName(CheckReceiver(other, kCharsetType)));
        }};

}  // namespace

constinit const Type kCharsetType =
    JvmClass({.name = "java.nio.charset.Charset", .slots = &kCharsetSlots});

namespace {

constexpr Member kCharsetMembers[] = {
    KILN_MEMBER("static Charset forName(String)", CharsetForName),
    KILN_MEMBER("static Charset defaultCharset()", Utf8Charset),
    KILN_MEMBER("static boolean isSupported(String)", CharsetIsSupported),
    KILN_MEMBER("String name()", CharsetName),
    KILN_MEMBER("String displayName()", CharsetName),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kCharsetType, kCharsetMembers)};

}  // namespace

KILN_MODULE(Charset, kClasses);

}  // namespace kiln
