// java.nio.charset.Charset.
#pragma once

#include <string>
#include <string_view>

#include "runtime/core/type.h"

namespace kiln {

extern const Type kCharsetType;

Value Utf8Charset();
Value Latin1Charset();
Value AsciiCharset();
Value Utf16Charset();
Value Utf16BigCharset();
Value Utf16LittleCharset();

// Takes a Charset, or a String that names one. Throws UnsupportedEncodingException.
Value ToCharset(Value charset_or_name);

// What the charset cannot hold becomes '?' or U+FFFD, as on the JVM.
std::string EncodeString(Value string, Value charset);
Value EncodeToArray(Value string, Value charset);  // gives a byte[]
Value DecodeBytes(std::string_view bytes, Value charset);

}  // namespace kiln
