// The members of java.util.Locale.
#include "runtime/core/text/locale.h"

#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

#define KILN_LOCALE(Name, tag)                                                   \
  Value Locale##Name() {                                                         \
    static constexpr LocaleObject kLocale{{&kLocaleType}, Locale::k##Name, tag}; \
    return &kLocale;                                                             \
  }
KILN_LOCALE(Root, "")
KILN_LOCALE(English, "en")
KILN_LOCALE(Us, "en_US")
KILN_LOCALE(Uk, "en_GB")
KILN_LOCALE(Canada, "en_CA")
#undef KILN_LOCALE

Value LocaleLanguage(Value self) { return NewString(self.As<LocaleObject>()->tag.substr(0, 2)); }
Value LocaleCountry(Value self) {
  const std::string_view tag = self.As<LocaleObject>()->tag;
  return tag.size() > 2 ? NewString(tag.substr(3)) : EmptyString();
}

namespace {

constexpr Member kLocaleMembers[] = {
    KILN_MEMBER("static Locale ROOT", LocaleRoot),
    KILN_MEMBER("static Locale ENGLISH", LocaleEnglish),
    KILN_MEMBER("static Locale US", LocaleUs),
    KILN_MEMBER("static Locale UK", LocaleUk),
    KILN_MEMBER("static Locale CANADA", LocaleCanada),
    KILN_MEMBER("static Locale getDefault()", LocaleUs),
    KILN_MEMBER("String getLanguage()", LocaleLanguage),
    KILN_MEMBER("String getCountry()", LocaleCountry),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kLocaleType, kLocaleMembers)};

}  // namespace

KILN_MODULE(Locale, kClasses);

}  // namespace kiln
