// The steps for offsets, and for the ids and names of zones.
#include <algorithm>

#include "runtime/core/collections/cursor.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/format/step.h"
#include "runtime/java/time/zone_id.h"
#include "runtime/java/time/zone_name_match.h"
#include "runtime/zones/database.h"

namespace kiln {
namespace {

constexpr TimeField kOffset = TimeField::kOffsetSeconds;

// What a pattern such as "+HH:MM:ss" says.
struct OffsetForm {
  enum Need : uint8_t { kNever, kUnlessZero, kAlways };

  bool pads_hour;
  bool has_colons;
  Need minutes, seconds;

  void Print(TextBuilder& text, int64_t offset) const;
  // The position after it, or -1.
  int64_t Parse(const ParseContext& context, int64_t at, int64_t& offset) const;
};
constexpr OffsetForm kIdForm{true, true, OffsetForm::kAlways, OffsetForm::kUnlessZero};

void OffsetForm::Print(TextBuilder& text, int64_t offset) const {
  const uint64_t size = offset < 0 ? -static_cast<uint64_t>(offset) : offset;
  char place[sizeof "+00:00:00"] = {offset < 0 ? '-' : '+'};
  char* end = WritePadded(place + 1, size / 3600 % 100, pads_hour ? 2 : 1);
  const bool shows_seconds = seconds == kAlways || (seconds == kUnlessZero && size % 60 != 0);
  const bool shows_minutes =
      minutes == kAlways || shows_seconds || (minutes == kUnlessZero && size / 60 % 60 != 0);
  for (const auto& [is_shown, part] :
       {std::pair(shows_minutes, size / 60 % 60), {shows_seconds, size % 60}}) {
    if (!is_shown) break;
    if (has_colons) *end++ = ':';
    end = WritePadded(end, part, 2);
  }
  text.AppendAscii({place, end});
}

int64_t OffsetForm::Parse(const ParseContext& context, int64_t at, int64_t& offset) const {
  const auto digit = [&](int64_t place) { return kStandardDecimalStyle.DigitOf(context[place]); };
  const char16_t sign = context[at++];
  if (sign != '+' && sign != '-') return -1;
  int64_t run = 0;
  const int64_t longest =
      has_colons ? 2 : 2 + (minutes != kNever ? 2 : 0) + (seconds != kNever ? 2 : 0);
  while (run < longest && digit(at + run) >= 0) ++run;
  // An hour without padding has one digit if that leaves pairs for the rest.
  const int64_t hour_digits = pads_hour ? 2 : 2 - run % 2;
  if (run < hour_digits) return -1;
  offset = hour_digits == 2 ? digit(at) * 10 + digit(at + 1) : digit(at);
  if (offset > 59) return -1;
  if (offset > 23)
    ThrowNew(kDateTimeExceptionType, "Value out of range: Hour[0-23], Minute[0-59], Second[0-59]");
  at += hour_digits;
  bool has_ended = false;
  for (const Need need : {minutes, seconds}) {
    const int64_t start = at + (has_colons ? 1 : 0);
    has_ended = has_ended || need == kNever || (has_colons && context[at] != ':') ||
                digit(start) < 0 || digit(start) > 5 || digit(start + 1) < 0;
    if (has_ended && need == kAlways) return -1;
    offset = offset * 60 + (has_ended ? 0 : digit(start) * 10 + digit(start + 1));
    if (!has_ended) at = start + 2;
  }
  if (sign == '-') offset = -offset;
  return at;
}

class OffsetStep final : public FormatStep {
 public:
  OffsetStep(std::string_view pattern, Value zero_text)
      : pattern_(CollectedCopy(pattern)), zero_text_(zero_text) {
    const auto need = [&](char always, char unless_zero) {
      if (pattern.find(always) != pattern.npos) return OffsetForm::kAlways;
      return pattern.find(unless_zero) != pattern.npos ? OffsetForm::kUnlessZero
                                                       : OffsetForm::kNever;
    };
    form_ = {pattern.starts_with("+HH"), pattern.find(':') != pattern.npos, need('M', 'm'),
             need('S', 's')};
  }

  bool Print(PrintContext& context) const override {
    const std::optional<int64_t> offset = context.Get(FieldValue(kOffset));
    if (!offset) return false;
    const int64_t least_shown = form_.seconds != OffsetForm::kNever   ? 1
                                : form_.minutes != OffsetForm::kNever ? 60
                                                                      : 3600;
    if (*offset / least_shown == 0) {
      context.text.AppendString(zero_text_);
    } else {
      form_.Print(context.text, *offset);
    }
    return true;
  }

  int64_t Parse(ParseContext& context, int64_t at) const override {
    const TextView zero = ViewOf(zero_text_);
    if (!zero.empty() && context.Has(at, zero))
      return context.Set(FieldValue(kOffset), 0, at, at + std::ssize(zero));
    OffsetForm form = form_;
    if (!context.is_strict) {
      const bool sees_colon = context[at + 3] == ':' || (!form.pads_hour && context[at + 2] == ':');
      form.has_colons |= form.minutes == OffsetForm::kNever && sees_colon;
      form.minutes = form.seconds = OffsetForm::kUnlessZero;
    }
    int64_t offset = 0;
    const int64_t end = form.Parse(context, at, offset);
    if (end >= 0) return context.Set(FieldValue(kOffset), offset, at, end);
    return zero.empty() ? context.Set(FieldValue(kOffset), 0, at, at) : ~at;
  }

  std::string Describe() const override {
    return std::string("Offset(") + pattern_ + ",'" + ToUtf8(zero_text_) + "')";
  }

 private:
  const char* pattern_;
  Value zero_text_;
  OffsetForm form_;
};

class GmtOffsetStep final : public FormatStep {
 public:
  explicit GmtOffsetStep(bool is_full)
      : form_(is_full ? kIdForm
                      : OffsetForm{false, true, OffsetForm::kUnlessZero, OffsetForm::kUnlessZero}) {
  }

  bool Print(PrintContext& context) const override {
    const std::optional<int64_t> offset = context.Get(FieldValue(kOffset));
    if (!offset) return false;
    context.text.AppendAscii(kGmt);
    if (*offset != 0) form_.Print(context.text, *offset);
    return true;
  }
  int64_t Parse(ParseContext& context, int64_t at) const override {
    if (!context.Has(at, kGmt)) return ~at;
    int64_t offset = 0;
    int64_t end = at + std::ssize(kGmt);
    if (context[end] == '+' || context[end] == '-') end = form_.Parse(context, end, offset);
    return end < 0 ? ~at : context.Set(FieldValue(kOffset), offset, at, end);
  }
  std::string Describe() const override {
    return form_.pads_hour ? "LocalizedOffset(FULL)" : "LocalizedOffset(SHORT)";
  }

 private:
  static constexpr std::string_view kGmt = "GMT";

  OffsetForm form_;
};

// An offset, perhaps after UTC, UT or GMT. Nothing if the text is of another kind.
std::optional<int64_t> ParseFixedZone(ParseContext& context, int64_t at) {
  std::string_view prefix;
  for (const std::string_view each : {"UT", "UTC", "GMT"}) {
    if (context.Has(at, each)) prefix = each;
  }
  const int64_t start = at + std::ssize(prefix);
  if (prefix.empty() && context[at] != '+' && context[at] != '-') return {};
  if (prefix == "GMT" && context[start] == '0') return {};
  int64_t offset = 0;
  int64_t end = kIdForm.Parse(context, start, offset);
  if (end >= 0 && !IsInRange(kOffset, offset)) return ~at;
  if (end < 0 && prefix.empty()) return ~at;
  context.parsed.zone =
      prefix.empty() ? OffsetZone(offset) : PrefixedZone(prefix, end < 0 ? 0 : offset);
  return end < 0 ? start : end;
}

// The longest id of a region, or else Z.
int64_t ParseRegion(ParseContext& context, int64_t at) {
  char id[40];
  size_t length = 0;
  for (char16_t unit; length < sizeof id && (unit = context[at + length]) <= kMaxAscii &&
                      CanBeInRegionId(static_cast<char>(unit));) {
    id[length++] = static_cast<char>(unit);
  }
  for (; length > 1; --length) {
    if (const ZoneRegion* region = FindRegion({id, length}, context.ignores_case)) {
      context.parsed.zone = RegionZone(*region);
      return at + static_cast<int64_t>(length);
    }
  }
  if (!context.Has(at, 'Z')) return ~at;
  context.parsed.zone = OffsetZone(0);
  return at + 1;
}

class ZoneIdStep final : public FormatStep {
 public:
  explicit ZoneIdStep(ZoneIdKind kind) : kind_(kind) {}

  bool Print(PrintContext& context) const override {
    const Value zone = context.Find(
        kind_ == ZoneIdKind::kIdOrOffset ? Question::kZone : Question::kZoneId, "ZoneId");
    if (zone.IsNil()) return false;
    if (kind_ == ZoneIdKind::kRegion && zone.Is(kZoneOffsetType)) {
      if (context.optional_depth > 0) return false;
      ThrowNew(kDateTimeExceptionType, "Unable to extract a region from temporal %s",
               StrText(context.temporal).c_str());
    }
    context.text.AppendAscii(ZoneIdOf(zone)->id);
    return true;
  }
  int64_t Parse(ParseContext& context, int64_t at) const override {
    const std::optional<int64_t> end = ParseFixedZone(context, at);
    return end ? *end : ParseRegion(context, at);
  }
  std::string Describe() const override {
    constexpr const char* kNames[] = {"ZoneId()", "ZoneRegionId()", "ZoneOrOffsetId()"};
    return kNames[static_cast<int>(kind_)];
  }

 private:
  ZoneIdKind kind_;
};

class ZoneNameStep final : public FormatStep {
 public:
  ZoneNameStep(NameWidth width, bool is_generic, Value preferred)
      : width_(width), is_generic_(is_generic), preferred_(preferred) {}

  bool Print(PrintContext& context) const override {
    const Value found = context.Find(Question::kZoneId, "ZoneId");
    if (found.IsNil()) return false;
    const Zone& zone = *ZoneIdOf(found);
    context.text.AppendUtf8(width_ == NameWidth::kNarrow
                                ? zone.id
                                : ZoneName(zone, ZoneNamesIn(context.locale),
                                           KindAt(zone, context.temporal),
                                           width_ == NameWidth::kFull));
    return true;
  }

  int64_t Parse(ParseContext& context, int64_t at) const override {
    if (const std::optional<int64_t> end = ParseFixedZone(context, at)) return *end;
    int64_t end = ParseRegion(context, at);
    if (width_ == NameWidth::kNarrow) return end;
    const ZoneNameTable table = ZoneNamesIn(context.locale);
    const bool is_long = width_ == NameWidth::kFull;
    const auto matches = [&](TextView name) { return context.Has(at, name); };
    ZoneNameMatch<decltype(matches)> best{matches, context[at], context[at + 1]};
    for (Cursor zones(preferred_); zones.Advance();) {
      best.OfferZone(table, ZoneIdOf(zones.item())->id, is_long);
    }
    best.OfferAll(table, is_long);
    if (best.length == 0 || at + best.length < end) return end;
    const ZoneRegion* region = FindRegion(best.zone);
    context.parsed.zone =
        region != nullptr ? RegionZone(*region) : ZoneOfLegacy(*FindLegacyZone(best.zone));
    context.parsed.zone_name_kind = best.kind;
    return at + best.length;
  }

  std::string Describe() const override {
    return std::string("ZoneText(") + NameOf(NameStyle{width_}) + ")";
  }

 private:
  ZoneNameKind KindAt(const Zone& zone, Value temporal) const {
    if (is_generic_) return ZoneNameKind::kGeneric;
    int64_t second = 0;
    if (Supports(temporal, TimeField::kInstantSeconds)) {
      second = CheckField(TimeField::kInstantSeconds, Read(temporal, TimeField::kInstantSeconds));
    } else {
      if (!Supports(temporal, TimeField::kEpochDay) || !Supports(temporal, TimeField::kNanoOfDay)) {
        return ZoneNameKind::kGeneric;
      }
      const int64_t local = MomentFrom(TimeShape::kDateTime, temporal).local_second();
      const WallOffsets offsets = zone.OffsetsAtWall(local);
      if (offsets.before != offsets.after) return ZoneNameKind::kGeneric;
      second = local - offsets.before;
    }
    if (zone.rules == nullptr) return ZoneNameKind::kStandard;
    const ZonePeriod period = zone.rules->At(second);
    return period.offset != period.standard_offset ? ZoneNameKind::kDaylight
                                                   : ZoneNameKind::kStandard;
  }

  NameWidth width_;
  bool is_generic_;
  Value preferred_;
};

}  // namespace

const FormatStep* NewOffsetStep(std::string_view pattern, Value zero_text) {
  constexpr std::string_view kEndings[] = {"",       "mm",   ":mm",    "MM",   ":MM",   "MMss",
                                           ":MM:ss", "MMSS", ":MM:SS", "mmss", ":mm:ss"};
  const size_t hour = pattern.starts_with("+HH") ? 3 : 2;
  if (!pattern.starts_with("+H") || std::ranges::count(kEndings, pattern.substr(hour)) == 0) {
    ThrowNew(kIllegalArgumentExceptionType, "Invalid zone offset pattern: %s",
             std::string(pattern).c_str());
  }
  return GcNew<OffsetStep>(pattern, CheckReceiver(zero_text, kStringType));
}
const FormatStep* NewGmtOffsetStep(bool is_full) { return GcNew<GmtOffsetStep>(is_full); }
const FormatStep* NewZoneIdStep(ZoneIdKind kind) { return GcNew<ZoneIdStep>(kind); }
const FormatStep* NewZoneNameStep(NameWidth width, bool is_generic, Value preferred) {
  return GcNew<ZoneNameStep>(width, is_generic, preferred);
}

}  // namespace kiln
