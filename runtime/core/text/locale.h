// The representation of java.util.Locale.
#pragma once

#include <string_view>

#include "runtime/core/type.h"

namespace kiln {

extern const Type kLocaleType;

// They write numbers and change case alike, and differ only in the names of dates and times.
enum class Locale : uint8_t { kUs, kEnglish, kUk, kCanada, kRoot };
// Throws unless `locale` is a Locale.
Locale LocaleOf(Value locale);

struct LocaleObject : Object {
  Locale locale;
  std::string_view tag;  // "en_US"
};

}  // namespace kiln
