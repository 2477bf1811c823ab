// What the rest of the runtime needs to know of the numeric tower. Boxed numbers fill the
// to_string, equals, hash_code and compare_to slots.
#pragma once

#include <string_view>

#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/numbers/casts.h"

namespace kiln {

extern const Type kBigIntType, kBigIntegerType, kRatioType, kBigDecimalType;

// `integer?`.
bool IsInteger(Value value);
// `=`, `hash` and `compare`, where the arguments are numbers.
bool NumbersEqual(Value a, Value b);
int64_t HashNumber(Value number);
int64_t CompareNumbers(Value a, Value b);

// The number that a token of source text stands for, such as "0x1F", "1/2" or "1.5M", or kAbsent.
Value ReadNumber(std::string_view token);

}  // namespace kiln
