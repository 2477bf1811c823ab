// Numbers from Strings, for the host members that throw NumberFormatException.
#pragma once

#include "runtime/core/numbers/decimal.h"

namespace kiln {

// The text of a String in which the decimal digits of every script have become ASCII ones.
std::string WithAsciiDigits(Value string);

// These take the digits of any script. The result of ParseInteger is from `least` to `greatest`.
std::optional<int64_t> TryParseLong(Value string, int radix = 10);
int64_t ParseInteger(Value string, int64_t radix, int64_t least, int64_t greatest);
Bignum ParseBignum(Value string, int64_t radix);
Decimal ParseDecimal(Value string);

// The bytes of a String that may spell a double or a float, as only ASCII can. It is empty for wide
// text.
std::string_view RealTextOf(Value string);

[[noreturn]] void ThrowNumberFormat(Value string, int64_t radix = 10);

// The radix that the JVM prints in when asked for this one.
constexpr int PrintingRadix(int64_t radix) { return radix >= 2 && radix <= 36 ? radix : 10; }

}  // namespace kiln
