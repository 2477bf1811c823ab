// Longs, doubles and floats to and from text, as the JVM writes and reads them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kiln {

// Double.toString and Double.toHexString.
std::string DoubleText(double number);
std::string DoubleHexText(double number);

// `radix` is from 2 to 36.
std::string LongText(int64_t number, int radix = 10);
std::string UnsignedText(uint64_t number, int radix);

// What Long.parseLong, Double.parseDouble and Float.parseFloat accept.
std::optional<int64_t> LongFromText(std::string_view text, int radix = 10);
std::optional<double> DoubleFromText(std::string_view text);
std::optional<float> FloatFromText(std::string_view text);

}  // namespace kiln
