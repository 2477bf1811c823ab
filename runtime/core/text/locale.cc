// The type of a Locale.
#include "runtime/core/text/locale.h"

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

Value LocaleToString(Value self) {
  const LocaleObject& parts = PartsOf(self);
  const auto has = [](Value part) { return StringLength(part) != 0; };
  TextBuilder text;
  const auto add = [&](std::string_view separator, Value part) {
    text.AppendAscii(separator);
    text.AppendString(part);
  };
  add("", parts.language);
  if (!has(parts.language) && !has(parts.country)) return text.Finish();
  if (has(parts.country) || has(parts.variant) || has(parts.script) || has(parts.extensions)) {
    add("_", parts.country);
  }
  if (has(parts.variant)) add("_", parts.variant);
  if (has(parts.script)) add("_#", parts.script);
  if (has(parts.extensions)) add(has(parts.script) ? "_" : "_#", parts.extensions);
  return text.Finish();
}

bool LocalesEqual(Value self, Value other) {
  if (!other.Is(kLocaleType)) return false;
  const LocaleObject& a = PartsOf(self);
  const LocaleObject& b = PartsOf(other);
  return StringsEqual(a.language, b.language) && StringsEqual(a.script, b.script) &&
         StringsEqual(a.country, b.country) && StringsEqual(a.variant, b.variant) &&
         StringsEqual(a.extensions, b.extensions);
}

int64_t LocaleHashCode(Value self) {
  const LocaleObject& parts = PartsOf(self);
  uint32_t hash = 0;
  const auto add = [&](Value part, bool ignores_case) {
    for (int64_t i = 0; i < StringLength(part); ++i) {
      const char16_t unit = StringCharAt(part, i);
      hash = 31 * hash + (ignores_case && ascii::IsLetter(unit) ? unit | 0x20 : unit);
    }
  };
  for (const Value part : {parts.language, parts.script, parts.country}) add(part, true);
  add(parts.variant, false);
  return static_cast<int32_t>(hash ^ StringHashCode(parts.extensions));
}

constexpr Slots kLocaleSlots{
    .to_string = LocaleToString, .equals = LocalesEqual, .hash_code = LocaleHashCode};

}  // namespace

Value LocaleUS() {
  static constinit StaticString language("en");
  static constinit StaticString country("US");
  static constinit StaticString none("");
  static constinit const LocaleObject kLocale{{&kLocaleType}, &language, &none,
                                              &country,       &none,     &none};
  return &kLocale;
}

constinit Value default_format_locale;

Value DefaultFormatLocale() {
  const Value locale = LoadShared(default_format_locale);
  return locale.IsNil() ? LocaleUS() : locale;
}

constinit const Type kLocaleType = JvmClass({.name = "java.util.Locale", .slots = &kLocaleSlots});

}  // namespace kiln
