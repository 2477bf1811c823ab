// One % specifier of a format string, and the text of a number under it.
#pragma once

#include <string>
#include <string_view>

#include "runtime/core/text/locale.h"

namespace kiln {

struct FormatSpecifier {
  static constexpr int64_t kNone = -1;

  int64_t position = kNone;  // the n of "%n$", which counts from 1
  std::string flags;
  int64_t width = kNone;
  int64_t precision = kNone;
  char conversion = 0;       // in lower case
  char time_conversion = 0;  // the letter after %t
  bool is_upper_case = false;
  uint8_t group_size = 3;  // as the locale has it

  bool Has(char flag) const {
    for (const char present : flags) {
      if (present == flag) return true;
    }
    return false;
  }
  bool IsBareOrLeftAligned() const {
    return flags.empty() || (flags.size() == 1 && flags[0] == '-');
  }
  // Throws if any of these flags is present.
  void RejectFlags(std::string_view rejected) const;
  [[noreturn]] void RejectArgument(Value argument) const;
};

// %d, %o and %x; and %e, %f, %g and %a. The text has its zeros, but not the spaces, in front.
std::string FormatInteger(const FormatSpecifier& specifier, Value argument);
std::string FormatReal(const FormatSpecifier& specifier, Value argument);
// Writes an integer under %d or %x, or a Double of ordinary size under %f, as they are without
// flags. `out` has kNumberRoom bytes. Gives the end of the text, or null for any other case.
char* WritePlainNumber(const FormatSpecifier& specifier, Value argument, char* out);

std::string FormatTime(const FormatSpecifier& specifier, Value argument, Value locale);

}  // namespace kiln
