// java.nio.charset.Charset and java.util.Locale.
#pragma once

#include <string>
#include <string_view>

#include "runtime/core/text/text_view.h"

namespace kiln {

extern const Type kCharsetType, kLocaleType;

// They write numbers and change case alike, and differ only in the names of dates and times.
enum class Locale : uint8_t { kUs, kEnglish, kUk, kCanada, kRoot };
// Throws unless `locale` is a Locale.
Locale LocaleOf(Value locale);

Value Utf8Charset();
// Takes a Charset, or a String that names one. Throws UnsupportedEncodingException.
Value ToCharset(Value charset_or_name);

// What the charset cannot hold becomes '?' or U+FFFD, as on the JVM.
std::string EncodeString(Value string, Value charset);
Value DecodeBytes(std::string_view bytes, Value charset);
// Writes the UTF-8 of `units` to `bytes`, which has room for three a unit, and returns how many.
size_t EncodeUtf8(TextView units, char* bytes);

}  // namespace kiln
