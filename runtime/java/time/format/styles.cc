#include "runtime/java/time/format/styles.h"

#include "runtime/core/gc_containers.h"
#include "runtime/core/host/enum.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/names.h"

namespace kiln {

extern const Type kFormatStyleType, kResolverStyleType, kSignStyleType;

// clang-format off
#define KILN_TextStyle(X, C) \
  X(C, FULL, 0) X(C, FULL_STANDALONE, 1) X(C, SHORT, 2) X(C, SHORT_STANDALONE, 3) X(C, NARROW, 4) \
  X(C, NARROW_STANDALONE, 5)
#define KILN_FormatStyle(X, C) X(C, FULL, 0) X(C, LONG, 1) X(C, MEDIUM, 2) X(C, SHORT, 3)
#define KILN_ResolverStyle(X, C) X(C, STRICT, 0) X(C, SMART, 1) X(C, LENIENT, 2)
#define KILN_SignStyle(X, C) \
  X(C, NORMAL, 0) X(C, ALWAYS, 1) X(C, NEVER, 2) X(C, NOT_NEGATIVE, 3) X(C, EXCEEDS_PAD, 4)
// clang-format on

#define KILN_CONSTANT(C, name, ordinal) {{&k##C##Type}, #name, ordinal},
#define KILN_GETTER(C, name, ordinal) \
  Value C##name() { return &k##C##s[ordinal]; }
#define KILN_FIELD(C, name, ordinal) KILN_MEMBER("static " #C " " #name, C##name),
#define KILN_DEFINE_STYLE(C)                               \
  constexpr Enum k##C##s[] = {KILN_##C(KILN_CONSTANT, C)}; \
  KILN_##C(KILN_GETTER, C) KILN_DEFINE_ENUM_FUNCTIONS(C, k##C##s)
#define KILN_STYLE_MEMBERS(C) KILN_##C(KILN_FIELD, C) KILN_ENUM_MEMBERS(C)

KILN_DEFINE_STYLE(TextStyle)
KILN_DEFINE_STYLE(FormatStyle)
KILN_DEFINE_STYLE(ResolverStyle)
KILN_DEFINE_STYLE(SignStyle)

SignStyle SignStyleOf(Value style) {
  return static_cast<SignStyle>(OrdinalIn(kSignStyleType, style));
}
ResolverStyle ResolverStyleOf(Value style) {
  return static_cast<ResolverStyle>(OrdinalIn(kResolverStyleType, style));
}
Value ResolverStyleValue(ResolverStyle style) { return &kResolverStyles[static_cast<int>(style)]; }
const char* NameOf(SignStyle style) { return kSignStyles[static_cast<int>(style)].name; }
int64_t FormatStyleOrNone(Value style) {
  return style.IsNil() ? kNoStyle : OrdinalIn(kFormatStyleType, style);
}
const char* FormatStyleName(int64_t ordinal) {
  return ordinal == kNoStyle ? "" : kFormatStyles[ordinal].name;
}

bool TextStyleStandsAlone(Value self) { return NameStyleOf(self).stands_alone; }
Value TextStyleAsStandalone(Value self) { return &kTextStyles[EnumOrdinal(self) | 1]; }
Value TextStyleAsNormal(Value self) { return &kTextStyles[EnumOrdinal(self) & ~1]; }

constinit const DecimalStyle kStandardDecimalStyle{{&kDecimalStyleType}, '0', '+', '-', '.'};

Value DecimalStyleStandard() { return &kStandardDecimalStyle; }
Value DecimalStyleOfLocale(Value locale) {
  const TextView symbols = TimeLocaleOf(locale)->words[TimeNames::kSymbols][0];
  if (symbols == std::string_view("0-.")) return DecimalStyleStandard();
  return GcNew<DecimalStyle>(Object{&kDecimalStyleType}, symbols[0], u'+', symbols[1], symbols[2]);
}
Value DecimalStyleOfDefault() { return DecimalStyleOfLocale(DefaultFormatLocale()); }

#define KILN_SYMBOLS(X) \
  X(ZeroDigit, zero) X(PositiveSign, plus) X(NegativeSign, minus) X(DecimalSeparator, point)
#define KILN_DEFINE_SYMBOL(Name, part)                                              \
  char16_t DecimalStyle##Name(Value self) { return self.As<DecimalStyle>()->part; } \
  Value DecimalStyleWith##Name(Value self, char16_t unit) {                         \
    auto* changed = GcNew<DecimalStyle>(*self.As<DecimalStyle>());                  \
    changed->part = unit;                                                           \
    return changed;                                                                 \
  }
KILN_SYMBOLS(KILN_DEFINE_SYMBOL)

namespace {

std::u16string SymbolsOf(Value self) {
  const DecimalStyle& style = *self.As<DecimalStyle>();
  return {style.zero, style.plus, style.minus, style.point};
}

constexpr Slots kDecimalStyleSlots{
    .to_string = [](Value self) { return NewString(u"DecimalStyle[" + SymbolsOf(self) + u"]"); },
    .equals =
        [](Value self, Value other) {
          return other.Is(kDecimalStyleType) && SymbolsOf(self) == SymbolsOf(other);
        },
    .hash_code = [](Value self) -> int64_t {
      const DecimalStyle& style = *self.As<DecimalStyle>();
      return style.zero + style.plus + style.minus + style.point;
    }};

constexpr Member kTextStyleMembers[] = {
    KILN_STYLE_MEMBERS(TextStyle), KILN_MEMBER("boolean isStandalone()", TextStyleStandsAlone),
    KILN_MEMBER("TextStyle asStandalone()", TextStyleAsStandalone),
    KILN_MEMBER("TextStyle asNormal()", TextStyleAsNormal)};
constexpr Member kFormatStyleMembers[] = {KILN_STYLE_MEMBERS(FormatStyle)};
constexpr Member kResolverStyleMembers[] = {KILN_STYLE_MEMBERS(ResolverStyle)};
constexpr Member kSignStyleMembers[] = {KILN_STYLE_MEMBERS(SignStyle)};

#define KILN_SYMBOL_MEMBERS(Name, part)                   \
  KILN_MEMBER("char get" #Name "()", DecimalStyle##Name), \
      KILN_MEMBER("DecimalStyle with" #Name "(char)", DecimalStyleWith##Name),
constexpr Member kDecimalStyleMembers[] = {
    KILN_MEMBER("static DecimalStyle STANDARD", DecimalStyleStandard),
    KILN_MEMBER("static DecimalStyle of(Locale)", DecimalStyleOfLocale),
    KILN_MEMBER("static DecimalStyle ofDefaultLocale()", DecimalStyleOfDefault),
    KILN_SYMBOLS(KILN_SYMBOL_MEMBERS)};

constexpr HostClass kClasses[] = {KILN_CLASS(kTextStyleType, kTextStyleMembers),
                                  KILN_CLASS(kFormatStyleType, kFormatStyleMembers),
                                  KILN_CLASS(kResolverStyleType, kResolverStyleMembers),
                                  KILN_CLASS(kSignStyleType, kSignStyleMembers),
                                  KILN_CLASS(kDecimalStyleType, kDecimalStyleMembers)};

}  // namespace

constinit const Type kTextStyleType = JvmClass(EnumType("java.time.format.TextStyle"));
constinit const Type kFormatStyleType = JvmClass(EnumType("java.time.format.FormatStyle"));
constinit const Type kResolverStyleType = JvmClass(EnumType("java.time.format.ResolverStyle"));
constinit const Type kSignStyleType = JvmClass(EnumType("java.time.format.SignStyle"));
constinit const Type kDecimalStyleType =
    JvmClass({.name = "java.time.format.DecimalStyle", .slots = &kDecimalStyleSlots});

KILN_MODULE(TimeStyles, kClasses);

}  // namespace kiln
