// Making a java.util.Locale, the default ones, and changing case by a locale's rules. The members
// that deal in tags and names are in stdlib/java/util/locale.clj.
#include <atomic>

#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/char_sequence.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/util/locale_table.h"

namespace kiln {

// X(the field's name, language, country)
#define KILN_LOCALES(X)        \
  X(ROOT, "", "")              \
  X(ENGLISH, "en", "")         \
  X(UK, "en", "GB")            \
  X(CANADA, "en", "CA")        \
  X(FRENCH, "fr", "")          \
  X(FRANCE, "fr", "FR")        \
  X(CANADA_FRENCH, "fr", "CA") \
  X(GERMAN, "de", "")          \
  X(GERMANY, "de", "DE")       \
  X(ITALIAN, "it", "")         \
  X(ITALY, "it", "IT")         \
  X(JAPANESE, "ja", "")        \
  X(JAPAN, "ja", "JP")         \
  X(KOREAN, "ko", "")          \
  X(KOREA, "ko", "KR")         \
  X(CHINESE, "zh", "")         \
  X(CHINA, "zh", "CN")         \
  X(TAIWAN, "zh", "TW")

namespace {
constinit StaticString no_part("");
constexpr bool IsForeign(std::string_view language) {
  return !language.empty() && language != "en";
}
}  // namespace

#define KILN_DEFINE_LOCALE(NAME, language, country)                                  \
  Value Locale##NAME() {                                                             \
    static constinit StaticString first(language);                                   \
    static constinit StaticString second(country);                                   \
    static constinit const LocaleObject kLocale{{&kLocaleType}, &first,   &no_part,  \
                                                &second,        &no_part, &no_part}; \
    if constexpr (IsForeign(language)) OfferForeignTimeNames();                      \
    return &kLocale;                                                                 \
  }
KILN_LOCALES(KILN_DEFINE_LOCALE)
#undef KILN_DEFINE_LOCALE

namespace {

// nil stands for Locale/US.
constinit Value default_locale, default_display_locale;
constinit FormatSymbols default_symbols;
// Null until the default locale is set. So only a program that sets it links the special rules.
using CaseChange = Value (*)(Value string, Value locale);
constinit std::atomic<CaseChange> default_to_upper = nullptr;
constinit std::atomic<CaseChange> default_to_lower = nullptr;

Value OrUs(const Value& place) {
  const Value locale = LoadShared(place);
  return locale.IsNil() ? LocaleUS() : locale;
}

void SetLocale(Value& place, Value locale) {
  __atomic_store_n(&place.bits, CheckReceiver(locale, kLocaleType).bits, __ATOMIC_RELEASE);
}

bool Is(Value part, std::string_view text) { return ViewOf(part) == text; }

Value InAsciiCase(Value part, char (*change)(char)) {
  const TextView text = ViewOf(part);
  TextBuilder changed;
  for (size_t i = 0; i < text.size(); ++i) {
    changed.Append(text[i] <= kMaxAscii ? change(static_cast<char>(text[i])) : text[i]);
  }
  return changed.Finish();
}

// Turkish and Azeri have an I with a dot and one without, in both cases.
bool HasDotlessI(Value locale) {
  return Is(PartsOf(locale).language, "tr") || Is(PartsOf(locale).language, "az");
}

// Lithuanian keeps the dot of an i under an accent.
void RefuseLithuanianAccents(Value string, Value locale) {
  if (!Is(PartsOf(locale).language, "lt")) return;
  const TextView text = ViewOf(string);
  for (size_t i = 0; i < text.size(); ++i) {
    if (IsBetween(text[i], 0x300, 0x36F) || text[i] == u'Ì' || text[i] == u'Í' || text[i] == u'Ĩ') {
      ThrowNew(kUnsupportedOperationExceptionType,
               "Kiln lacks the case rules of the locale lt for accents above a letter");
    }
  }
}

}  // namespace

Value StringToUpperCaseIn(Value self, Value locale) {
  RefuseLithuanianAccents(self, locale);
  return StringToUpperCase(HasDotlessI(locale) ? ReplaceUnit(self, 'i', u'İ') : self);
}
Value StringToLowerCaseIn(Value self, Value locale) {
  RefuseLithuanianAccents(self, locale);
  if (!HasDotlessI(locale)) return StringToLowerCase(self);
  const Value dotted = ReplaceText(self, std::u16string_view(u"I\u0307"), std::string_view("i"));
  return StringToLowerCase(ReplaceUnit(ReplaceUnit(dotted, u'İ', 'i'), 'I', u'ı'));
}
Value StringToUpperCaseByDefault(Value self) {
  const CaseChange change = default_to_upper.load(std::memory_order_relaxed);
  return KILN_LIKELY(change == nullptr) ? StringToUpperCase(self) : change(self, DefaultLocale());
}
Value StringToLowerCaseByDefault(Value self) {
  const CaseChange change = default_to_lower.load(std::memory_order_relaxed);
  return KILN_LIKELY(change == nullptr) ? StringToLowerCase(self) : change(self, DefaultLocale());
}

Value DefaultLocale() { return OrUs(default_locale); }
Value DefaultDisplayLocale() { return OrUs(default_display_locale); }
FormatSymbols DefaultFormatSymbols() { return default_symbols; }

void SetDefaultDisplayLocale(Value locale) { SetLocale(default_display_locale, locale); }
void SetDefaultFormatLocale(Value locale) {
  default_symbols = FormatSymbolsOf(locale);
  SetLocale(default_format_locale, locale);
}
void SetDefaultLocale(Value locale) {
  SetDefaultFormatLocale(locale);
  SetDefaultDisplayLocale(locale);
  SetLocale(default_locale, locale);
  default_to_upper = StringToUpperCaseIn;
  default_to_lower = StringToLowerCaseIn;
}

// The script and the extensions are already in their usual case.
Value NewLocale(Value language, Value script, Value country, Value variant, Value extensions) {
  OfferForeignTimeNames();
  auto* locale = New<LocaleObject>(kLocaleType);
  language = InAsciiCase(language, ascii::ToLower);
  // ISO 639 has changed these codes.
  if (Is(language, "iw")) language = NewString("he");
  if (Is(language, "ji")) language = NewString("yi");
  if (Is(language, "in")) language = NewString("id");
  locale->language = language;
  locale->script = CheckReceiver(script, kStringType);
  locale->country = InAsciiCase(country, ascii::ToUpper);
  locale->variant = CheckReceiver(variant, kStringType);
  locale->extensions = CheckReceiver(extensions, kStringType);
  // Two variants are older than the extensions that they stand for.
  if (Is(extensions, "") && Is(script, "") && StringsEqual(variant, locale->country)) {
    if (Is(language, "ja") && Is(variant, "JP")) locale->extensions = NewString("u-ca-japanese");
    if (Is(language, "th") && Is(variant, "TH")) locale->extensions = NewString("u-nu-thai");
  }
  return Published(locale);
}
Value NewVariantLocale(Value language, Value country, Value variant) {
  return NewLocale(language, &no_part, country, variant, &no_part);
}
Value NewCountryLocale(Value language, Value country) {
  return NewVariantLocale(language, country, &no_part);
}
Value NewLanguageLocale(Value language) { return NewCountryLocale(language, &no_part); }

Value LocaleLanguage(Value self) { return PartsOf(self).language; }
Value LocaleScript(Value self) { return PartsOf(self).script; }
Value LocaleCountry(Value self) { return PartsOf(self).country; }
Value LocaleVariant(Value self) { return PartsOf(self).variant; }
Value LocaleExtensions(Value self) { return PartsOf(self).extensions; }

extern constinit const Type kLocalesType{.name = "kiln.lang.Locales"};

namespace {

#define KILN_LOCALE_MEMBER(NAME, ...) KILN_MEMBER("static Locale " #NAME, Locale##NAME),
constexpr Member kLocaleMembers[] = {
    KILN_MEMBER("new(String)", NewLanguageLocale, kInert),
    KILN_MEMBER("new(String, String)", NewCountryLocale, kInert),
    KILN_MEMBER("new(String, String, String)", NewVariantLocale, kInert),
    KILN_MEMBER("static Locale of(String)", NewLanguageLocale, kInert),
    KILN_MEMBER("static Locale of(String, String)", NewCountryLocale, kInert),
    KILN_MEMBER("static Locale of(String, String, String)", NewVariantLocale, kInert),
    KILN_MEMBER("static Locale getDefault()", DefaultLocale, kInert),
    KILN_MEMBER("static void setDefault(Locale)", SetDefaultLocale, kInert),
    KILN_MEMBER("String getLanguage()", LocaleLanguage, kInert),
    KILN_MEMBER("String getScript()", LocaleScript, kInert),
    KILN_MEMBER("String getCountry()", LocaleCountry, kInert),
    KILN_MEMBER("String getVariant()", LocaleVariant, kInert),
    KILN_MEMBER("static Locale PRC", LocaleCHINA),
    KILN_MEMBER("static Locale SIMPLIFIED_CHINESE", LocaleCHINA),
    KILN_MEMBER("static Locale TRADITIONAL_CHINESE", LocaleTAIWAN),
    KILN_MEMBER("static Locale US", LocaleUS),
    KILN_LOCALES(KILN_LOCALE_MEMBER)};

constexpr Member kPrimitives[] = {
    KILN_MEMBER("static Locale make(String, String, String, String, String)", NewLocale, kInert),
    KILN_MEMBER("static String extensions(Locale)", LocaleExtensions, kInert),
    KILN_MEMBER("static Locale forFormat()", DefaultFormatLocale, kInert),
    KILN_MEMBER("static Locale forDisplay()", DefaultDisplayLocale, kInert),
    KILN_MEMBER("static void setForFormat(Locale)", SetDefaultFormatLocale, kInert),
    KILN_MEMBER("static void setForDisplay(Locale)", SetDefaultDisplayLocale, kInert),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kLocaleType, kLocaleMembers),
                                  KILN_CLASS(kLocalesType, kPrimitives)};

}  // namespace

KILN_MODULE(Locale, kClasses);

}  // namespace kiln
