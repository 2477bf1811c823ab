// Finding a charset by its name. Only this reaches the charsets that are tables.
#include <algorithm>

#include "runtime/core/collections/array.h"
#include "runtime/core/host/member.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {
namespace {

#define KILN_CODED_CHARSET(id, ...) id##Charset,
#define KILN_TABLE_CHARSET(...)
constexpr Value (*kCodedCharsets[])() = {
#include "runtime/java/nio/charset/charsets.def"
};
#undef KILN_CODED_CHARSET
#undef KILN_TABLE_CHARSET

#define KILN_CODED_CHARSET(...)
#define KILN_TABLE_CHARSET(name, historical_name, aliases, upper_half) \
  {{&kCharsetType}, name, historical_name, aliases, DecodeByTable, EncodeByTable, "?", upper_half},
constinit const Charset kTableCharsets[] = {
#include "runtime/java/nio/charset/charsets.def"
};
#undef KILN_CODED_CHARSET
#undef KILN_TABLE_CHARSET

constexpr size_t kCharsetCount = std::size(kCodedCharsets) + std::size(kTableCharsets) +
                                 std::tuple_size_v<decltype(kMultiByteCharsets)>;

Value CharsetAt(size_t index) {
  constexpr size_t kCoded = std::size(kCodedCharsets);
  constexpr size_t kSimple = kCoded + std::size(kTableCharsets);
  if (index < kCoded) return kCodedCharsets[index]();
  return index < kSimple ? &kTableCharsets[index - kCoded] : &kMultiByteCharsets[index - kSimple];
}

bool HasAlias(const Charset& charset, std::string_view name) {
  for (std::string_view left = charset.aliases; !left.empty();) {
    const size_t length = left.find(' ');
    if (ascii::EqualsIgnoringCase(left.substr(0, length), name)) return true;
    left.remove_prefix(length + 1);
  }
  return false;
}

// Whether the name begins as those of a family of the JVM's other charsets do.
bool JvmMayHaveCharset(std::string_view name) {
  static constexpr std::string_view kFamilies[] = {
      "big5",  "cesu",   "cp",     "euc",   "gb",          "ibm",       "iso-2022",  "iso2022",
      "jis",   "mac",    "ms9",    "shift", "sjis",        "x-euc",     "x-ibm",     "x-iso-8859",
      "x-mac", "x-sjis", "x-utf-", "ks_c_", "windows-31j", "windows-9", "x-windows-"};
  return std::ranges::any_of(kFamilies, [name](std::string_view family) {
    return ascii::EqualsIgnoringCase(family, name.substr(0, family.size()));
  });
}

}  // namespace

// nil if there is none.
Value FindCharset(Value name) {
  const TextView wanted = ViewOf(name);
  if (wanted.is_wide()) return kNil;
  if (ascii::EqualsIgnoringCase("UTF-8", wanted.latin1())) return Utf8Charset();
  for (size_t i = 0; i < kCharsetCount; ++i) {
    if (ascii::EqualsIgnoringCase(CharsetOf(CharsetAt(i)).name, wanted.latin1()))
      return CharsetAt(i);
  }
  for (size_t i = 0; i < kCharsetCount; ++i) {
    if (HasAlias(CharsetOf(CharsetAt(i)), wanted.latin1())) return CharsetAt(i);
  }
  return kNil;
}

// A program that could go on with such a charset on the JVM must not take it for a bad name.
void RefuseCharsetOfJvm(Value name) {
  const std::string text = ToUtf8(name);
  if (JvmMayHaveCharset(text))
    ThrowNew(kLinkageErrorType, "Kiln lacks the charset %s", text.c_str());
}

Value ToCharset(Value charset_or_name) {
  if (charset_or_name.Is(kCharsetType)) return charset_or_name;
  // The Strings by which charsets were last asked for. Nearly always they are literals.
  static constinit Value recent_names[kCharsetCount] = {};
  ExpectString(charset_or_name);
  for (size_t i = 0; i < kCharsetCount; ++i) {
    if (LoadShared(recent_names[i]) == charset_or_name) return CharsetAt(i);
  }
  const Value charset = FindCharset(charset_or_name);
  for (size_t i = 0; i < kCharsetCount; ++i) {
    if (CharsetAt(i) != charset) continue;
    __atomic_store_n(&recent_names[i].bits, charset_or_name.bits, __ATOMIC_RELAXED);
    return charset;
  }
  RefuseCharsetOfJvm(charset_or_name);
  Throw(NewThrowable(kUnsupportedEncodingExceptionType, charset_or_name));
}

Value AllCharsets() {
  const Value all = NewArray(kObjectArrayType, kCharsetCount);
  for (size_t i = 0; i < kCharsetCount; ++i) ObjectArraySet(all, i, CharsetAt(i));
  return all;
}
Value CharsetAliases(Value charset) { return NewString(CharsetOf(charset).aliases); }
Value CharsetHistoricalName(Value charset) { return NewString(CharsetOf(charset).historical_name); }

extern constinit const Type kCharsetsType{.name = "kiln.lang.Charsets"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static Charset find(String)", FindCharset, kInert),
    KILN_MEMBER("static void refuseIfOfJvm(String)", RefuseCharsetOfJvm, kInert),
    KILN_MEMBER("static Charset forEncoding(String)", ToCharset, kInert),
    KILN_MEMBER("static Object[] all()", AllCharsets, kInert),
    KILN_MEMBER("static String aliases(Charset)", CharsetAliases, kInert),
    KILN_MEMBER("static String historicalName(Charset)", CharsetHistoricalName, kInert),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kCharsetsType, kMembers)};

}  // namespace

KILN_MODULE(CharsetNames, kClasses);

}  // namespace kiln
