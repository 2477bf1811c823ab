// java.time.temporal.TemporalQuery and TemporalQueries.
#include "runtime/core/host/enum.h"
#include "runtime/core/host/member.h"
#include "runtime/java/time/format/parsed.h"
#include "runtime/java/time/temporal/dispatch.h"
#include "runtime/java/time/temporal/protocol.h"
#include "runtime/java/time/zone_id.h"

namespace kiln {

extern const Type kBuiltInQueryType, kTemporalQueriesType;

namespace {

// clang-format off
#define KILN_QUERIES(X) \
  X(ZoneId, zoneId) X(Chronology, chronology) X(Precision, precision) X(Zone, zone) \
  X(Offset, offset) X(LocalDate, localDate) X(LocalTime, localTime)
// clang-format on

#define KILN_QUERY(Name, method) {{&kBuiltInQueryType}, #Name, static_cast<int>(Question::k##Name)},
constexpr Enum kQueries[] = {KILN_QUERIES(KILN_QUERY)};
#undef KILN_QUERY

Question QuestionOf(Value query) { return static_cast<Question>(EnumOrdinal(query)); }

Value PrecisionOf(const Moment& moment) {
  if (moment.Has(ChronoUnit::kNanos)) return UnitValue(ChronoUnit::kNanos);
  if (moment.Has(TimeField::kDayOfWeek)) return UnitValue(ChronoUnit::kDays);
  switch (moment.shape) {
    case TimeShape::kYearMonth:
    case TimeShape::kMonth: return UnitValue(ChronoUnit::kMonths);
    case TimeShape::kYear: return UnitValue(ChronoUnit::kYears);
    case TimeShape::kEra: return UnitValue(ChronoUnit::kEras);
    default: return kNil;
  }
}

// The three questions that only the accessor itself can answer.
Value OwnAnswer(Value accessor, Question question) {
  if (accessor.Is(kParsedType)) {
    const Zone* zone = accessor.As<Parsed>()->zone;
    if (question == Question::kChronology) return IsoChronologyInstance();
    return question == Question::kZoneId && zone != nullptr ? Value(zone) : kNil;
  }
  const std::optional<Moment> moment = MomentOf(accessor);
  if (!moment) return kNil;
  if (question == Question::kPrecision) return PrecisionOf(*moment);
  if (question == Question::kZoneId) return moment->zone != nullptr ? Value(moment->zone) : kNil;
  const bool has_calendar = moment->Has(TimeField::kYear) || moment->Has(TimeField::kMonthOfYear);
  return has_calendar ? IsoChronologyInstance() : kNil;
}

}  // namespace

Value QueryValue(Question question) { return &kQueries[static_cast<int>(question)]; }
Value Ask(Value accessor, Question question) {
  return TemporalQuery(accessor, QueryValue(question));
}

Value QueryFrom(Value self, Value accessor) {
  using enum TimeField;
  if (!self.Is(kBuiltInQueryType)) return KILN_CALL_OWN("queryFrom", accessor);
  switch (QuestionOf(self)) {
    case Question::kZone: {
      const Value zone = Ask(accessor, Question::kZoneId);
      return zone.IsNil() ? Ask(accessor, Question::kOffset) : zone;
    }
    case Question::kOffset:
      return Supports(accessor, kOffsetSeconds) ? Value(OffsetZone(Read(accessor, kOffsetSeconds)))
                                                : kNil;
    case Question::kLocalDate:
      return Supports(accessor, kEpochDay) ? NewLocalDate(Read(accessor, kEpochDay)) : kNil;
    case Question::kLocalTime:
      if (!Supports(accessor, kNanoOfDay)) return kNil;
      return NewTemporal({.nano_of_day = CheckField(kNanoOfDay, Read(accessor, kNanoOfDay)),
                          .shape = TimeShape::kTime});
    default: return TemporalQuery(accessor, self);
  }
}

Value TemporalQuery(Value self, Value query) {
  CheckReceiver(self, kObjectType);
  KILN_PREFER_OWN(AsIs, "query", query);
  if (self.Is(kParsedType) && query == QueryValue(Question::kOffset) &&
      !Supports(self, TimeField::kOffsetSeconds)) {
    const Value zone = OwnAnswer(self, Question::kZoneId);
    return zone.Is(kZoneOffsetType) ? zone : kNil;
  }
  const bool is_own = query.Is(kBuiltInQueryType) && QuestionOf(query) <= Question::kPrecision;
  return is_own ? OwnAnswer(self, QuestionOf(query)) : QueryFrom(query, self);
}

#define KILN_QUERY(Name, method) \
  Value Name##Query() { return QueryValue(Question::k##Name); }
KILN_QUERIES(KILN_QUERY)
#undef KILN_QUERY

namespace {

constexpr Slots kQuerySlots{.to_string = EnumName};
constexpr const Type* kQueryInterfaces[] = {&kTemporalQueryType};

constexpr Member kQueryMembers[] = {KILN_MEMBER("Object queryFrom(TemporalAccessor)", QueryFrom)};
#define KILN_QUERY(Name, method) KILN_MEMBER("static TemporalQuery " #method "()", Name##Query),
constexpr Member kQueriesMembers[] = {KILN_QUERIES(KILN_QUERY)};
#undef KILN_QUERY

constexpr HostClass kClasses[] = {KILN_CLASS(kTemporalQueryType, kQueryMembers),
                                  KILN_CLASS(kTemporalQueriesType, kQueriesMembers)};

}  // namespace

constinit const Type kBuiltInQueryType = [] {
  Type type{.name = "kiln.lang.BuiltInQuery", .slots = &kQuerySlots};
  type.set_listed_interfaces(kQueryInterfaces);
  return type;
}();
constinit const Type kTemporalQueriesType =
    JvmClass({.name = "java.time.temporal.TemporalQueries"});

KILN_MODULE(TemporalQueries, kClasses);

}  // namespace kiln
