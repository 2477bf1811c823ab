// java.nio.charset.Charset and java.util.Locale.
#pragma once

#include <string>
#include <string_view>

#include "runtime/text/text_view.h"

namespace kiln {

extern const Type kCharsetType, kLocaleType;

Value Utf8Charset();
// Takes a Charset, or a String that names one. Throws UnsupportedEncodingException.
Value ToCharset(Value charset_or_name);

// What the charset cannot hold becomes '?' or U+FFFD, as on the JVM.
std::string EncodeString(Value string, Value charset);
Value DecodeBytes(std::string_view bytes, Value charset);
// Writes the UTF-8 of `units` to `bytes`, which has room for three a unit, and returns how many.
size_t EncodeUtf8(TextView units, char* bytes);

}  // namespace kiln
