// The representation of java.util.Locale.
#pragma once

#include "runtime/core/errors.h"

namespace kiln {

extern const Type kLocaleType;

// Each part is a String, which is empty if the locale lacks it.
struct LocaleObject : Object {
  Value language;
  Value script;
  Value country;
  Value variant;
  Value extensions;  // as they end a language tag: "u-nu-thai-x-own"
};

inline const LocaleObject& PartsOf(Value locale) {
  return *CheckReceiver(locale, kLocaleType).As<LocaleObject>();
}

Value LocaleUS();
// For numbers, dates and times. While the variable is nil, it is Locale/US.
Value DefaultFormatLocale();
extern constinit Value default_format_locale;

}  // namespace kiln
