// The step for whole numbers, for the last digits of one, and for fractions.
#include <algorithm>

#include "runtime/core/text/utf8.h"
#include "runtime/java/time/format/step.h"

namespace kiln {
namespace {

constexpr int64_t kFractionDigits = 9;

int64_t PowerOfTen(int64_t exponent) {
  int64_t power = 1;
  while (exponent-- > 0) power *= 10;
  return power;
}

class NumberStep final : public FormatStep, NumberLayout {
 public:
  explicit NumberStep(const NumberLayout& format) : NumberLayout(format) {}

  bool Print(PrintContext& context) const override {
    const Value field = choice.In(context.locale);
    const std::optional<int64_t> value = context.Get(field);
    if (!value) return false;
    if (least_width == 2 && form == kWhole && is_fixed() && *value >= 0 && *value < 100) {
      context.text.Append(context.digits.zero + *value / 10);
      context.text.Append(context.digits.zero + *value % 10);
    } else if (form == kFraction) {
      PrintFraction(context, field, *value);
    } else {
      PrintWhole(context, field, form == kReduced ? Reduced(field, *value) : *value);
    }
    return true;
  }

  int64_t Parse(ParseContext& context, int64_t at) const override {
    return form == kFraction ? ParseFraction(context, at) : ParseWhole(context, at);
  }

  std::string Describe() const override {
    const std::string least = "," + Padded(least_width, 1);
    const std::string both = least + "," + Padded(most_width, 1);
    if (choice.field.IsNil()) {
      const std::string name = AsDerived(WeekField(kIsoWeeks, choice.week_field))->name;
      if (form == kReduced) return "Localized(ReducedValue(" + name + ",2,2,2000-01-01))";
      const bool is_year = choice.week_field == Derived::kWeekYear;
      if (is_year && least_width == 1) return "Localized(" + name + ")";
      return "Localized(" + name + (is_year ? both + "," + NameOf(sign) : least) + ")";
    }
    const std::string name = StrText(choice.field);
    if (form == kFraction) return "Fraction(" + name + both + (has_point ? ",DecimalPoint)" : ")");
    if (form == kReduced) {
      return "ReducedValue(" + name + both + "," +
             (base_date.IsNil() ? Padded(base, 1) : StrText(base_date)) + ")";
    }
    if (least_width == 1 && most_width == kMostDigits && sign == SignStyle::kNormal)
      return "Value(" + name + ")";
    return "Value(" + name + (is_fixed() ? least : both + "," + NameOf(sign)) + ")";
  }

 private:
  int64_t BaseOf(Value field) const {
    return base_date.IsNil() ? base : TemporalGet(base_date, field);
  }

  int64_t Reduced(Value field, int64_t value) const {
    const int64_t least = BaseOf(field);
    const bool is_near = value >= least && value < least + PowerOfTen(least_width);
    return std::abs(value % PowerOfTen(is_near ? least_width : most_width));
  }

  static void AppendDigits(PrintContext& context, std::string_view digits) {
    for (const char digit : digits) context.text.Append(digit - '0' + context.digits.zero);
  }

  void PrintWhole(PrintContext& context, Value field, int64_t value) const {
    char place[kMostDigits + 1];
    const uint64_t size = value < 0 ? -static_cast<uint64_t>(value) : value;
    const std::string_view digits(place, WritePadded(place, size, static_cast<int>(least_width)));
    if (std::ssize(digits) > most_width) {
      ThrowNew(kDateTimeExceptionType,
               "Field %s cannot be printed as the value %ld exceeds the maximum print width of %ld",
               StrText(field).c_str(), value, most_width);
    }
    if (value >= 0) {
      const bool overflows = sign == SignStyle::kExceedsPad && std::ssize(digits) > least_width;
      if (overflows || sign == SignStyle::kAlways) context.text.Append(context.digits.plus);
    } else if (sign == SignStyle::kNotNegative) {
      ThrowNew(kDateTimeExceptionType, "Field %s cannot be printed as the value %ld is negative",
               StrText(field).c_str(), value);
    } else if (sign != SignStyle::kNever) {
      context.text.Append(context.digits.minus);
    }
    AppendDigits(context, digits);
  }

  void PrintFraction(PrintContext& context, Value field, int64_t value) const {
    const FieldRange range = FieldRangeOf(field);
    if (!range.Holds(value)) range.Refuse(value, StrText(field).c_str());
    const Nanoseconds count = Nanoseconds{range.most} - range.least + 1;
    const Nanoseconds part = Nanoseconds{value} - range.least;
    char digits[kFractionDigits];
    WritePadded(digits, count == kNanosPerSecond ? part : part * kNanosPerSecond / count,
                kFractionDigits);
    int64_t width = kFractionDigits;
    while (width > least_width && digits[width - 1] == '0') --width;
    if (has_point && width > 0) context.text.Append(context.digits.point);
    AppendDigits(context, {digits, static_cast<size_t>(std::min(width, most_width))});
  }

  static int64_t EndOfDigits(const ParseContext& context, int64_t at, int64_t most) {
    const int64_t limit = std::min(at + most, context.size());
    while (at < limit && context.digits.DigitOf(context.text[at]) >= 0) ++at;
    return at;
  }

  bool TakesSign(bool is_plus, bool is_strict) const {
    if (sign == SignStyle::kNormal) return !is_plus || !is_strict;
    return sign == SignStyle::kAlways || sign == SignStyle::kExceedsPad ||
           (!is_strict && least_width != most_width);
  }

  int64_t ParseWhole(ParseContext& context, int64_t at) const {
    const bool is_strict = context.is_strict;
    const bool is_plus = context[at] == context.digits.plus;
    const bool is_minus = context[at] == context.digits.minus;
    if (is_plus || is_minus ? !TakesSign(is_plus, is_strict)
                            : sign == SignStyle::kAlways && is_strict)
      return ~at;
    const int64_t start = at + (is_plus || is_minus ? 1 : 0);
    const bool has_set_width =
        is_strict || (form == kWhole && (keeps_width || (digits_left > 0 && is_fixed())));
    const int64_t least = has_set_width ? least_width : 1;
    const int64_t reserved = keeps_width ? 0 : digits_left;
    int64_t end = EndOfDigits(context, start, (has_set_width ? most_width : 9) + reserved);
    if (end - start < least) return ~start;
    end = std::max(start + least, end - reserved);
    // A digit that would overflow is left unread.
    Nanoseconds total = 0;
    for (int64_t i = start; i < end; ++i)
      total = total * 10 + context.digits.DigitOf(context.text[i]);
    if (is_minus && total == 0 && is_strict) return ~at;
    if (!is_minus && sign == SignStyle::kExceedsPad && is_strict &&
        is_plus != (end - start > least_width))
      return ~at;
    if (is_minus) total = -total;
    if (total != static_cast<int64_t>(total)) {
      total /= 10;
      --end;
    }
    auto value = static_cast<int64_t>(total);
    const Value field = choice.In(context.locale);
    if (form == kReduced && end - start == least_width && value >= 0) {
      const int64_t least_value = BaseOf(field);
      const int64_t cycle = PowerOfTen(least_width);
      value = least_value - least_value % cycle + (least_value > 0 ? value : -value);
      if (value < least_value) value += cycle;
    }
    return context.Set(field, value, start, end);
  }

  int64_t ParseFraction(ParseContext& context, int64_t at) const {
    const int64_t least = context.is_strict ? least_width : 0;
    if (at == context.size() || (has_point && context[at] != context.digits.point))
      return least > 0 ? ~at : at;
    const int64_t start = at + (has_point ? 1 : 0);
    const int64_t end =
        EndOfDigits(context, start, context.is_strict ? most_width : kFractionDigits);
    if (end - start < least) return ~start;
    int64_t nanos = 0;
    for (int64_t i = start; i < start + kFractionDigits; ++i) {
      nanos = nanos * 10 + (i < end ? context.digits.DigitOf(context.text[i]) : 0);
    }
    if (choice.field == FieldValue(TimeField::kNanoOfSecond))
      return context.Set(choice.field, nanos, start, end);
    const FieldRange range = FieldRangeOf(choice.field);
    const Nanoseconds part = (Nanoseconds{range.most} - range.least + 1) * nanos / kNanosPerSecond;
    return context.Set(choice.field, static_cast<int64_t>(range.least + part), start, end);
  }
};

}  // namespace

const FormatStep* NewNumberStep(const NumberLayout& format) { return GcNew<NumberStep>(format); }

}  // namespace kiln
