// What each locale calls the months, the days of the week, the halves of the day and the eras.
#pragma once

#include <string>

#include "runtime/core/text/locale.h"
#include "runtime/core/time/moment.h"

namespace kiln {

// In the order of TextStyle.
enum class NameWidth : uint8_t { kFull, kShort, kNarrow };

// `field` is kMonthOfYear, kDayOfWeek, kAmPmOfDay or kEra.
std::string TimeName(TimeField field, int64_t value, NameWidth width, Locale locale);

}  // namespace kiln
