// Strings to and from the UTF-8 that C++ and the operating system use.
#pragma once

#include <string>
#include <string_view>

#include "runtime/core/text/names.h"
#include "runtime/core/text/text_view.h"

namespace kiln {

bool IsAscii(std::string_view text);

// Malformed input becomes U+FFFD.
Value NewString(std::string_view utf8);
Value NewString(std::u16string_view units);
// A lone surrogate becomes '?'. Both throw if `string` is no String.
std::string ToUtf8(Value string);
std::u16string ToUtf16(Value string);

// These split "ns/name" at its first slash, as `symbol` and `keyword` do.
Value MakeSymbol(std::string_view text);
Value MakeKeyword(std::string_view text);

// `str` and `pr-str` of any value, for messages.
std::string StrText(Value value);
std::string PrText(Value value);

// Writes the UTF-8 of `units` to `bytes`, which has room for three a unit, and returns how many.
size_t EncodeUtf8(TextView units, char* bytes);

}  // namespace kiln

// The keyword with this text, interned when first reached and kept from then on.
#define KILN_KEYWORD(text)                                          \
  ([] {                                                             \
    static const ::kiln::Value keyword = ::kiln::MakeKeyword(text); \
    return keyword;                                                 \
  }())
// Likewise for a symbol.
#define KILN_SYMBOL(text)                                         \
  ([] {                                                           \
    static const ::kiln::Value symbol = ::kiln::MakeSymbol(text); \
    return symbol;                                                \
  }())
