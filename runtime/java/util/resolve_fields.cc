// The members of java.time that resolve the fields in a Map, and change it.
#include "runtime/core/collections/cursor.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/java/time/format/parsed.h"
#include "runtime/java/time/temporal/derived_field.h"
#include "runtime/java/util/hash_map.h"

namespace kiln {
namespace {

// `resolve` takes fields from a Parsed and puts others there, and the map follows. Gives a
// LocalDate or nil.
template <typename Resolve>
Value ResolveIn(Value map, Resolve resolve) {
  Parsed parsed;
  GcVector<Value> given;
  for (Cursor entries(CheckReceiver(map, kMapType)); entries.Advance();) {
    given.push_back(Nth(entries.item(), 0));
    parsed.Add(given.back(), ToLong(Nth(entries.item(), 1)));
  }
  const std::optional<int64_t> day = resolve(parsed);
  for (const Value field : given) {
    if (parsed.Find(field) == nullptr) JavaMapRemove(map, field);
  }
  for (int i = 0; i < static_cast<int>(TimeField::kNone); ++i) {
    const auto field = static_cast<TimeField>(i);
    if (parsed.Has(field)) JavaMapPut(map, FieldValue(field), BoxLong(parsed[field]));
  }
  return day ? NewLocalDate(*day) : kNil;
}

}  // namespace

// The accessor would tell the chronology, and there is only one.
Value FieldResolve(Value self, Value map, Value /*accessor*/, Value style) {
  if (AsDerived(self) == nullptr) return kNil;
  return ResolveIn(map, [&](Parsed& parsed) {
    return parsed.Find(self) != nullptr ? ResolveDerivedDate(parsed, self, ResolverStyleOf(style))
                                        : std::nullopt;
  });
}

Value ChronologyResolveDate(Value /*self*/, Value map, Value style) {
  return ResolveIn(
      map, [&](Parsed& parsed) { return ResolveChronoDate(parsed, ResolverStyleOf(style)); });
}

namespace {

constexpr Member kFieldMembers[] = {
    KILN_MEMBER("TemporalAccessor resolve(Map, TemporalAccessor, ResolverStyle)", FieldResolve)};
constexpr Member kIsoMembers[] = {
    KILN_MEMBER("LocalDate resolveDate(Map, ResolverStyle)", ChronologyResolveDate)};
constexpr Member kChronologyMembers[] = {
    KILN_MEMBER("ChronoLocalDate resolveDate(Map, ResolverStyle)", ChronologyResolveDate)};
constexpr HostClass kClasses[] = {KILN_CLASS(kTemporalFieldType, kFieldMembers),
                                  KILN_CLASS(kIsoChronologyType, kIsoMembers),
                                  KILN_CLASS(kChronologyType, kChronologyMembers)};

}  // namespace

KILN_MODULE(ResolveFields, kClasses);

}  // namespace kiln
