// java.time.zone.ZoneRules and ZoneOffsetTransition.
#include <bit>

#include "runtime/core/collections/operations.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/temporal_members.h"

namespace kiln {

extern const Type kZoneRulesType, kTransitionType;

namespace {

struct Transition : Object {
  WallOffsets offsets;
};

// A ZoneRules is a Zone of another type.
const Zone& RulesIn(Value rules) { return *Expect<Zone>(rules, kZoneRulesType); }
const WallOffsets& OffsetsIn(Value transition) {
  return Expect<Transition>(transition, kTransitionType)->offsets;
}

Value NewTransition(WallOffsets offsets) {
  return GcNew<Transition>(Object{&kTransitionType}, offsets);
}

ZonePeriod PeriodAt(Value rules, Value instant) {
  const Zone& zone = RulesIn(rules);
  if (zone.rules != nullptr) return zone.rules->At(MomentIn(instant).local_second());
  const auto offset = static_cast<int32_t>(zone.offset);
  return {INT64_MIN, INT64_MAX, offset, offset};
}

WallOffsets OffsetsAt(Value rules, Value local) {
  const Zone& zone = RulesIn(rules);
  return zone.OffsetsAtWall(zone.rules != nullptr ? MomentIn(local).local_second() : 0);
}

Value OnWall(const WallOffsets& offsets, int64_t offset) {
  return NewTemporal(Moment::AtOffset(Nanoseconds{offsets.transition} * kNanosPerSecond, offset)
                         .As(TimeShape::kDateTime));
}

}  // namespace

Value ZoneRulesOf(Value zone) {
  return GcNew<Zone>(Object{&kZoneRulesType}, "", ZoneIdOf(zone)->offset, ZoneIdOf(zone)->rules);
}
bool ZoneRulesAreFixed(Value self) { return RulesIn(self).rules == nullptr; }
Value ZoneRulesOffset(Value self, Value instant) {
  return OffsetZone(PeriodAt(self, instant).offset);
}
Value ZoneRulesStandardOffset(Value self, Value instant) {
  return OffsetZone(PeriodAt(self, instant).standard_offset);
}
Value ZoneRulesSaving(Value self, Value instant) {
  const ZonePeriod period = PeriodAt(self, instant);
  return NewDuration(Nanoseconds{period.offset - period.standard_offset} * kNanosPerSecond);
}
bool ZoneRulesAreSaving(Value self, Value instant) {
  return DurationLength(ZoneRulesSaving(self, instant)) != 0;
}

Value ZoneRulesOffsetOfLocal(Value self, Value local) {
  return OffsetZone(OffsetsAt(self, local).before);
}
bool ZoneRulesAllow(Value self, Value local, Value offset) {
  return !offset.IsNil() && OffsetsAt(self, local).Allows(ZoneIdOf(offset)->offset);
}
Value ZoneRulesValidOffsets(Value self, Value local) {
  const WallOffsets offsets = OffsetsAt(self, local);
  const Value both[] = {OffsetZone(offsets.before), OffsetZone(offsets.after)};
  return NewVector({both, offsets.is_gap() ? 0U : offsets.before == offsets.after ? 1U : 2U});
}
Value ZoneRulesTransition(Value self, Value local) {
  const WallOffsets offsets = OffsetsAt(self, local);
  return offsets.before == offsets.after ? kNil : NewTransition(offsets);
}

// Both pass over periods that differ only in their standard offsets or their names.
Value ZoneRulesNext(Value self, Value instant) {
  for (ZonePeriod period = PeriodAt(self, instant); period.end != INT64_MAX;) {
    const ZonePeriod next = RulesIn(self).rules->At(period.end);
    if (!IsInRange(TimeField::kEpochDay, next.start / kSecondsPerDay)) break;
    if (next.offset != period.offset)
      return NewTransition({period.offset, next.offset, next.start});
    period = next;
  }
  return kNil;
}
Value ZoneRulesPrevious(Value self, Value instant) {
  const Nanoseconds time = MomentIn(instant).since_epoch();
  for (ZonePeriod period = PeriodAt(self, instant); period.start != INT64_MIN;) {
    const ZonePeriod before = RulesIn(self).rules->At(period.start - 1);
    if (before.offset != period.offset && Nanoseconds{period.start} * kNanosPerSecond < time) {
      return NewTransition({before.offset, period.offset, period.start});
    }
    period = before;
  }
  return kNil;
}

Value TransitionOf(Value local, Value before, Value after) {
  const WallOffsets offsets{ZoneIdOf(before)->offset, ZoneIdOf(after)->offset,
                            MomentIn(local).local_second() - ZoneIdOf(before)->offset};
  if (offsets.before == offsets.after || TemporalGetNanoOfSecond(local) != 0) {
    ThrowNew(kIllegalArgumentExceptionType, "A transition needs two offsets and a whole second");
  }
  return NewTransition(offsets);
}
int64_t TransitionSecond(Value self) { return OffsetsIn(self).transition; }
Value TransitionInstant(Value self) { return InstantOfSecondAndNano(TransitionSecond(self), 0); }
Value TransitionOffsetBefore(Value self) { return OffsetZone(OffsetsIn(self).before); }
Value TransitionOffsetAfter(Value self) { return OffsetZone(OffsetsIn(self).after); }
Value TransitionTimeBefore(Value self) { return OnWall(OffsetsIn(self), OffsetsIn(self).before); }
Value TransitionTimeAfter(Value self) { return OnWall(OffsetsIn(self), OffsetsIn(self).after); }
Value TransitionDuration(Value self) {
  return NewDuration(Nanoseconds{OffsetsIn(self).after - OffsetsIn(self).before} * kNanosPerSecond);
}
bool TransitionIsGap(Value self) { return OffsetsIn(self).is_gap(); }
bool TransitionIsOverlap(Value self) { return !TransitionIsGap(self); }
bool TransitionAllows(Value self, Value offset) {
  return !offset.IsNil() && OffsetsIn(self).Allows(ZoneIdOf(offset)->offset);
}

namespace {

// The names of one region have the same periods, each in a table of its own.
bool RulesEqual(Value self, Value other) {
  if (!other.Is(kZoneRulesType)) return false;
  const ZoneRules* a = RulesIn(self).rules;
  const ZoneRules* b = RulesIn(other).rules;
  return a != nullptr && b != nullptr ? *a == *b
                                      : a == b && RulesIn(self).offset == RulesIn(other).offset;
}

constexpr Slots kRulesSlots{.to_string =
                                [](Value self) {
                                  const Zone& zone = RulesIn(self);
                                  const int64_t offset = zone.rules != nullptr
                                                             ? zone.rules->final_standard_offset()
                                                             : zone.offset;
                                  return NewString(std::string("ZoneRules[currentStandardOffset=") +
                                                   OffsetZone(offset)->id + "]");
                                },
                            .equals = RulesEqual,
                            .hash_code = [](Value self) { return RulesIn(self).offset; }};

constexpr Slots kTransitionSlots{
    .to_string =
        [](Value self) {
          return NewString(
              std::string("Transition[") + (TransitionIsGap(self) ? "Gap at " : "Overlap at ") +
              StrText(TransitionTimeBefore(self)) + StrText(TransitionOffsetBefore(self)) + " to " +
              StrText(TransitionOffsetAfter(self)) + "]");
        },
    .equals =
        [](Value self, Value other) {
          return other.Is(kTransitionType) && OffsetsIn(self) == OffsetsIn(other);
        },
    .hash_code = [](Value self) -> int64_t {
      const Value local = TransitionTimeBefore(self);
      return static_cast<int32_t>(SlotsOf(local).hash_code(local) ^ OffsetsIn(self).before ^
                                  std::rotl<uint32_t>(OffsetsIn(self).after, 16));
    },
    .compare_to =
        [](Value self, Value other) {
          return int64_t{TransitionSecond(self) > TransitionSecond(other)} -
                 int64_t{TransitionSecond(self) < TransitionSecond(other)};
        }};

constexpr Member kZoneIdMembers[] = {KILN_MEMBER("ZoneRules getRules()", ZoneRulesOf)};

constexpr Member kRulesMembers[] = {
    KILN_MEMBER("static ZoneRules of(ZoneOffset)", ZoneRulesOf),
    KILN_MEMBER("boolean isFixedOffset()", ZoneRulesAreFixed),
    KILN_MEMBER("ZoneOffset getOffset(Instant)", ZoneRulesOffset),
    KILN_MEMBER("ZoneOffset getOffset(LocalDateTime)", ZoneRulesOffsetOfLocal),
    KILN_MEMBER("ZoneOffset getStandardOffset(Instant)", ZoneRulesStandardOffset),
    KILN_MEMBER("Duration getDaylightSavings(Instant)", ZoneRulesSaving),
    KILN_MEMBER("boolean isDaylightSavings(Instant)", ZoneRulesAreSaving),
    KILN_MEMBER("boolean isValidOffset(LocalDateTime, ZoneOffset)", ZoneRulesAllow),
    KILN_MEMBER("List getValidOffsets(LocalDateTime)", ZoneRulesValidOffsets),
    KILN_MEMBER("ZoneOffsetTransition getTransition(LocalDateTime)", ZoneRulesTransition),
    KILN_MEMBER("ZoneOffsetTransition nextTransition(Instant)", ZoneRulesNext),
    KILN_MEMBER("ZoneOffsetTransition previousTransition(Instant)", ZoneRulesPrevious),
};

constexpr Member kTransitionMembers[] = {
    KILN_MEMBER("static ZoneOffsetTransition of(LocalDateTime, ZoneOffset, ZoneOffset)",
                TransitionOf),
    KILN_MEMBER("long toEpochSecond()", TransitionSecond),
    KILN_MEMBER("Instant getInstant()", TransitionInstant),
    KILN_MEMBER("ZoneOffset getOffsetBefore()", TransitionOffsetBefore),
    KILN_MEMBER("ZoneOffset getOffsetAfter()", TransitionOffsetAfter),
    KILN_MEMBER("LocalDateTime getDateTimeBefore()", TransitionTimeBefore),
    KILN_MEMBER("LocalDateTime getDateTimeAfter()", TransitionTimeAfter),
    KILN_MEMBER("Duration getDuration()", TransitionDuration),
    KILN_MEMBER("boolean isGap()", TransitionIsGap),
    KILN_MEMBER("boolean isOverlap()", TransitionIsOverlap),
    KILN_MEMBER("boolean isValidOffset(ZoneOffset)", TransitionAllows),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kZoneIdType, kZoneIdMembers),
                                  KILN_CLASS(kZoneRulesType, kRulesMembers),
                                  KILN_CLASS(kTransitionType, kTransitionMembers)};

}  // namespace

constinit const Type kZoneRulesType =
    JvmClass({.name = "java.time.zone.ZoneRules", .slots = &kRulesSlots});
constinit const Type kTransitionType =
    JvmClass({.name = "java.time.zone.ZoneOffsetTransition", .slots = &kTransitionSlots});

KILN_MODULE(ZoneRules, kClasses);

}  // namespace kiln
