// java.time.format.DateTimeFormatterBuilder.
#include "runtime/java/time/format/builder.h"

#include "runtime/core/collections/cursor.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/sync.h"
#include "runtime/java/time/format/date_time_formatter.h"
#include "runtime/java/time/zone_id.h"

namespace kiln {

FormatBuilder& FormatBuilder::Add(const FormatStep* step) {
  const int64_t width = std::exchange(current_.pad_width, 0);
  current_.steps.push_back(width > 0 ? NewPaddedStep(step, width, current_.pad) : step);
  current_.leading_number.reset();
  return *this;
}

FormatBuilder& FormatBuilder::Number(const NumberLayout& format) {
  const bool can_adjoin =
      format.form != NumberLayout::kFraction || (format.is_fixed() && !format.has_point);
  if (!can_adjoin || current_.pad_width > 0) return Add(NewNumberStep(format));
  std::optional<NumberLayout>& leading = current_.leading_number;
  NumberLayout added = format;
  added.keeps_width = leading && format.is_fixed();
  if (leading) {
    leading->digits_left += format.most_width;
    leading->keeps_width = !format.is_fixed();
    current_.steps[current_.leading_place] = NewNumberStep(*leading);
  }
  if (!added.keeps_width) {
    leading = added;
    current_.leading_place = current_.steps.size();
  }
  current_.steps.push_back(NewNumberStep(added));
  return *this;
}

FormatBuilder& FormatBuilder::PadNext(int64_t width, char16_t pad) {
  if (width < 1)
    ThrowNew(kIllegalArgumentExceptionType, "The pad width must be at least one but was %ld",
             width);
  current_.pad_width = width;
  current_.pad = pad;
  current_.leading_number.reset();
  return *this;
}

FormatBuilder& FormatBuilder::Open() {
  current_.leading_number.reset();
  outer_.push_back(std::exchange(current_, {}));
  return *this;
}

FormatBuilder& FormatBuilder::Close() {
  if (outer_.empty()) ThrowNew(kIllegalStateExceptionType, "No optional section is open");
  const Level inner = std::exchange(current_, outer_.back());
  outer_.pop_back();
  return inner.steps.empty() ? *this : Add(NewSection(inner.steps, true));
}

const FormatStep* FormatBuilder::Finish() {
  while (!outer_.empty()) Close();
  return NewSection(current_.steps, false);
}

FormatBuilder& FormatBuilder::IsoDate() {
  IsoYear(FieldValue(TimeField::kYear)).Literal("-").Fixed(TimeField::kMonthOfYear, 2);
  return Literal("-").Fixed(TimeField::kDayOfMonth, 2);
}

extern const Type kFormatterBuilderType;

namespace {

struct BuilderObject : Object {
  // The class is not for several threads, but they must not be able to break its vectors.
  Mutex mutex;
  FormatBuilder builder;
};

template <typename Change>
Value Changed(Value self, Change change) {
  const Locked locked(self.As<BuilderObject>()->mutex);
  change(self.As<BuilderObject>()->builder);
  return self;
}
Value Added(Value self, const FormatStep* step) {
  return Changed(self, [&](FormatBuilder& builder) { builder.Add(step); });
}
Value AddedNumber(Value self, const NumberLayout& format) {
  return Changed(self, [&](FormatBuilder& builder) { builder.Number(format); });
}

Value FieldIn(Value field) { return CheckReceiver(field, kTemporalFieldType); }

void CheckWidths(int64_t least, int64_t most, int64_t lowest, int64_t highest) {
  if (least < lowest || most < 1 || most > highest || most < least) {
    ThrowNew(kIllegalArgumentExceptionType,
             "The widths must be in order and from %ld to %ld, but were %ld and %ld", lowest,
             highest, least, most);
  }
}

Value AddedZoneName(Value self, Value style, bool is_generic, Value preferred) {
  GcVector<Value> zones;
  for (Cursor each(preferred); each.Advance();) zones.push_back(ZoneIdOf(each.item()));
  return Added(
      self, NewZoneNameStep(WidthOf(style), is_generic, NewVector({zones.data(), zones.size()})));
}

}  // namespace

Value NewFormatterBuilder() { return GcNew<BuilderObject>(Object{&kFormatterBuilderType}); }

Value BuilderIgnoreCase(Value self) { return Added(self, NewAnyCaseStep()); }
Value BuilderHeedCase(Value self) {
  return Added(self, NewSettingStep(&ParseContext::ignores_case, false));
}
Value BuilderStrict(Value self) {
  return Added(self, NewSettingStep(&ParseContext::is_strict, true));
}
Value BuilderLenient(Value self) {
  return Added(self, NewSettingStep(&ParseContext::is_strict, false));
}
Value BuilderDefaulting(Value self, Value field, int64_t value) {
  return Added(self, NewDefaultingStep(FieldIn(field), value));
}

Value BuilderValue(Value self, Value field) { return AddedNumber(self, {{FieldIn(field)}}); }
Value BuilderSignedValue(Value self, Value field, int64_t least, int64_t most, Value sign) {
  CheckWidths(least, most, 1, NumberLayout::kMostDigits);
  return AddedNumber(self, {{FieldIn(field)}, least, most, SignStyleOf(sign)});
}
Value BuilderFixedValue(Value self, Value field, int64_t width) {
  CheckWidths(width, width, 1, NumberLayout::kMostDigits);
  return AddedNumber(self, {{FieldIn(field)}, width, width, SignStyle::kNotNegative});
}
Value BuilderReduced(Value self, Value field, int64_t least, int64_t most, int64_t base) {
  CheckWidths(least, most, 1, 10);
  if (!FieldRangeOf(field).Holds(base)) {
    ThrowNew(kIllegalArgumentExceptionType, "The base value must be within the range of the field");
  }
  return AddedNumber(self,
                     {{field}, least, most, SignStyle::kNotNegative, NumberLayout::kReduced, base});
}
Value BuilderReducedFromDate(Value self, Value field, int64_t least, int64_t most, Value date) {
  CheckWidths(least, most, 1, 10);
  return AddedNumber(self, {{FieldIn(field)},
                            least,
                            most,
                            SignStyle::kNotNegative,
                            NumberLayout::kReduced,
                            0,
                            TemporalFrom(TimeShape::kDate, date)});
}
Value BuilderFraction(Value self, Value field, int64_t least, int64_t most, bool has_point) {
  if (!FieldRangeOf(field).is_fixed()) {
    ThrowNew(kIllegalArgumentExceptionType, "Field must have a fixed set of values: %s",
             StrText(field).c_str());
  }
  CheckWidths(least, most, 0, 9);
  return AddedNumber(
      self,
      {{field}, least, most, SignStyle::kNotNegative, NumberLayout::kFraction, 0, kNil, has_point});
}

Value BuilderText(Value self, Value field) {
  return Added(self, NewNameStep(FieldIn(field), {NameWidth::kFull}));
}
Value BuilderStyledText(Value self, Value field, Value style) {
  return Added(self, NewNameStep(FieldIn(field), NameStyleOf(style)));
}
Value BuilderMappedText(Value self, Value field, Value texts) {
  return Added(self, NewMappedStep(FieldIn(field), CheckReceiver(texts, kMapType)));
}
Value BuilderDayPeriod(Value self, Value style) {
  return Added(self, NewDayPeriodStep(WidthOf(style)));
}
Value BuilderChronologyId(Value self) { return Added(self, NewChronologyStep(false)); }
Value BuilderChronologyText(Value self, Value style) {
  CheckReceiver(style, kTextStyleType);  // the name is the same in each
  return Added(self, NewChronologyStep(true));
}
Value BuilderLiteral(Value self, Value text) {
  return ViewOf(text).empty() ? self : Added(self, NewLiteralStep(text));
}
Value BuilderLetter(Value self, char16_t unit) {
  return BuilderLiteral(self, NewString(std::u16string(1, unit)));
}

Value BuilderInstant(Value self) { return Added(self, NewInstantStep(kDigitsInThrees)); }
Value BuilderInstantDigits(Value self, int64_t digits) {
  if (digits < kDigitsAsNeeded || digits > 9) {
    ThrowNew(kIllegalArgumentExceptionType,
             "The fractional digits must be from -1 to 9 inclusive but was %ld", digits);
  }
  return Added(self, NewInstantStep(digits));
}
Value BuilderOffsetId(Value self) {
  return Changed(self, [](FormatBuilder& builder) { builder.OffsetId(); });
}
Value BuilderOffset(Value self, Value pattern, Value zero_text) {
  return Added(self, NewOffsetStep(ToUtf8(pattern), zero_text));
}
Value BuilderGmtOffset(Value self, Value style) {
  if (NameStyleOf(style).stands_alone || WidthOf(style) == NameWidth::kNarrow) {
    ThrowNew(kIllegalArgumentExceptionType, "Style must be either full or short");
  }
  return Added(self, NewGmtOffsetStep(WidthOf(style) == NameWidth::kFull));
}
Value BuilderZoneId(Value self) { return Added(self, NewZoneIdStep(ZoneIdKind::kId)); }
Value BuilderRegionId(Value self) { return Added(self, NewZoneIdStep(ZoneIdKind::kRegion)); }
Value BuilderZoneOrOffsetId(Value self) {
  return Added(self, NewZoneIdStep(ZoneIdKind::kIdOrOffset));
}
Value BuilderZoneText(Value self, Value style) { return AddedZoneName(self, style, false, kNil); }
Value BuilderGenericZoneText(Value self, Value style) {
  return AddedZoneName(self, style, true, kNil);
}
Value BuilderPreferredZoneText(Value self, Value style, Value zones) {
  return AddedZoneName(self, style, false, zones);
}
Value BuilderPreferredGenericZoneText(Value self, Value style, Value zones) {
  return AddedZoneName(self, style, true, zones);
}

Value BuilderAppend(Value self, Value formatter) {
  return Added(self, FormatterIn(formatter).steps);
}
Value BuilderOptional(Value self, Value formatter) {
  return Added(self, AsOptional(FormatterIn(formatter).steps));
}
Value BuilderPattern(Value self, Value pattern) {
  return Changed(self, [&](FormatBuilder& builder) { builder.Pattern(ViewOf(pattern)); });
}
static void CheckStyles(Value date_style, Value time_style) {
  if (date_style.IsNil() && time_style.IsNil()) {
    ThrowNew(kIllegalArgumentExceptionType, "Either the date or time style must be non-null");
  }
}
Value BuilderLocalized(Value self, Value date_style, Value time_style) {
  CheckStyles(date_style, time_style);
  return Changed(self, [&](FormatBuilder& builder) {
    builder.Localized(FormatStyleOrNone(date_style), FormatStyleOrNone(time_style));
  });
}
Value BuilderLocalizedPattern(Value date_style, Value time_style, Value chronology, Value locale) {
  CheckReceiver(chronology, kIsoChronologyType);
  CheckStyles(date_style, time_style);
  return LocalizedPattern(FormatStyleOrNone(date_style), FormatStyleOrNone(time_style),
                          TimeLocaleOf(locale));
}

Value BuilderPadWith(Value self, int64_t width, char16_t pad) {
  return Changed(self, [&](FormatBuilder& builder) { builder.PadNext(width, pad); });
}
Value BuilderPad(Value self, int64_t width) { return BuilderPadWith(self, width, ' '); }
Value BuilderOpen(Value self) {
  return Changed(self, [](FormatBuilder& builder) { builder.Open(); });
}
Value BuilderClose(Value self) {
  return Changed(self, [](FormatBuilder& builder) { builder.Close(); });
}

Value BuilderToFormatterIn(Value self, Value locale) {
  const Locked locked(self.As<BuilderObject>()->mutex);
  return NewFormatter(self.As<BuilderObject>()->builder, locale);
}
Value BuilderToFormatter(Value self) { return BuilderToFormatterIn(self, DefaultFormatLocale()); }

namespace {

#define KILN_APPENDS(signature, function) \
  KILN_MEMBER("DateTimeFormatterBuilder " signature, function)
constexpr Member kMembers[] = {
    KILN_MEMBER("new()", NewFormatterBuilder),
    KILN_MEMBER("DateTimeFormatter toFormatter()", BuilderToFormatter),
    KILN_MEMBER("DateTimeFormatter toFormatter(Locale)", BuilderToFormatterIn),
    KILN_MEMBER(
        "static String getLocalizedDateTimePattern(FormatStyle, FormatStyle, Chronology, Locale)",
        BuilderLocalizedPattern),
    KILN_APPENDS("parseCaseInsensitive()", BuilderIgnoreCase),
    KILN_APPENDS("parseCaseSensitive()", BuilderHeedCase),
    KILN_APPENDS("parseStrict()", BuilderStrict),
    KILN_APPENDS("parseLenient()", BuilderLenient),
    KILN_APPENDS("parseDefaulting(TemporalField, long)", BuilderDefaulting),
    KILN_APPENDS("appendValue(TemporalField)", BuilderValue),
    KILN_APPENDS("appendValue(TemporalField, int)", BuilderFixedValue),
    KILN_APPENDS("appendValue(TemporalField, int, int, SignStyle)", BuilderSignedValue),
    KILN_APPENDS("appendValueReduced(TemporalField, int, int, int)", BuilderReduced),
    KILN_APPENDS("appendValueReduced(TemporalField, int, int, ChronoLocalDate)",
                 BuilderReducedFromDate),
    KILN_APPENDS("appendFraction(TemporalField, int, int, boolean)", BuilderFraction),
    KILN_APPENDS("appendText(TemporalField)", BuilderText),
    KILN_APPENDS("appendText(TemporalField, TextStyle)", BuilderStyledText),
    KILN_APPENDS("appendText(TemporalField, Map)", BuilderMappedText),
    KILN_APPENDS("appendDayPeriodText(TextStyle)", BuilderDayPeriod),
    KILN_APPENDS("appendChronologyId()", BuilderChronologyId),
    KILN_APPENDS("appendChronologyText(TextStyle)", BuilderChronologyText),
    KILN_APPENDS("appendLiteral(String)", BuilderLiteral),
    KILN_APPENDS("appendLiteral(char)", BuilderLetter),
    KILN_APPENDS("appendInstant()", BuilderInstant),
    KILN_APPENDS("appendInstant(int)", BuilderInstantDigits),
    KILN_APPENDS("appendOffsetId()", BuilderOffsetId),
    KILN_APPENDS("appendOffset(String, String)", BuilderOffset),
    KILN_APPENDS("appendLocalizedOffset(TextStyle)", BuilderGmtOffset),
    KILN_APPENDS("appendZoneId()", BuilderZoneId),
    KILN_APPENDS("appendZoneRegionId()", BuilderRegionId),
    KILN_APPENDS("appendZoneOrOffsetId()", BuilderZoneOrOffsetId),
    KILN_APPENDS("appendZoneText(TextStyle)", BuilderZoneText),
    KILN_APPENDS("appendZoneText(TextStyle, Set)", BuilderPreferredZoneText),
    KILN_APPENDS("appendGenericZoneText(TextStyle)", BuilderGenericZoneText),
    KILN_APPENDS("appendGenericZoneText(TextStyle, Set)", BuilderPreferredGenericZoneText),
    KILN_APPENDS("append(DateTimeFormatter)", BuilderAppend),
    KILN_APPENDS("appendOptional(DateTimeFormatter)", BuilderOptional),
    KILN_APPENDS("appendPattern(String)", BuilderPattern),
    KILN_APPENDS("appendLocalized(FormatStyle, FormatStyle)", BuilderLocalized),
    KILN_APPENDS("padNext(int)", BuilderPad),
    KILN_APPENDS("padNext(int, char)", BuilderPadWith),
    KILN_APPENDS("optionalStart()", BuilderOpen),
    KILN_APPENDS("optionalEnd()", BuilderClose),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kFormatterBuilderType, kMembers)};

}  // namespace

constinit const Type kFormatterBuilderType =
    JvmClass({.name = "java.time.format.DateTimeFormatterBuilder"});

KILN_MODULE(TimeFormatterBuilder, kClasses);

}  // namespace kiln
