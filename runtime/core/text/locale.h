// The representation of java.util.Locale.
#pragma once

#include "runtime/core/errors.h"

namespace kiln {

extern const Type kLocaleType;

// The locales whose names of dates and times the runtime has.
enum class Locale : uint8_t { kUs, kEnglish, kUk, kCanada, kRoot };
// Throws unless `locale` is one of them.
Locale LocaleOf(Value locale);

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

}  // namespace kiln
