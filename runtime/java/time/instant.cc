// java.time.Instant.
#include "runtime/core/host/member.h"
#include "runtime/java/time/temporal_members.h"

namespace kiln {

Value InstantFrom(Value temporal) { return TemporalFrom(TimeShape::kInstant, temporal); }
Value InstantNow() { return NewInstant(CurrentTime()); }
Value InstantParse(Value text) {
  return ParseTemporal(TimeShape::kInstant, text, InstantFormatter());
}
Value InstantOfSecondAndNano(int64_t seconds, int64_t nanos) {
  return NewInstant(Nanoseconds{seconds} * kNanosPerSecond + nanos);
}
Value InstantOfSecond(int64_t seconds) { return InstantOfSecondAndNano(seconds, 0); }
Value InstantOfMilli(int64_t millis) { return NewInstant(Nanoseconds{millis} * kNanosPerMilli); }
Value InstantEpoch() { return NewInstant(0); }
Value InstantMin() { return InstantOfSecond(RangeOf(TimeField::kInstantSeconds).least); }
Value InstantMax() {
  return InstantOfSecondAndNano(RangeOf(TimeField::kInstantSeconds).most, kNanosPerSecond - 1);
}
Value InstantUntil(Value self, Value end) {
  return NewDuration(SinceEpochOfOther(self, end) - MomentIn(self).since_epoch());
}

namespace {

constexpr Member kInstantMembers[] = {
    KILN_COMMON(Instant),
    KILN_ARITHMETIC(Instant),
    KILN_STEPS(Instant, Seconds),
    KILN_STEPS(Instant, Millis),
    KILN_STEPS(Instant, Nanos),
    KILN_MEMBER("static Instant EPOCH", InstantEpoch),
    KILN_MEMBER("static Instant MIN", InstantMin),
    KILN_MEMBER("static Instant MAX", InstantMax),
    KILN_MEMBER("static Instant ofEpochSecond(long)", InstantOfSecond),
    KILN_MEMBER("static Instant ofEpochSecond(long, long)", InstantOfSecondAndNano),
    KILN_MEMBER("static Instant ofEpochMilli(long)", InstantOfMilli),
    KILN_MEMBER("long getEpochSecond()", TemporalGetInstantSeconds),
    KILN_MEMBER("int getNano()", TemporalGetNanoOfSecond),
    KILN_MEMBER("long toEpochMilli()", InstantToEpochMilli),
    KILN_MEMBER("Instant truncatedTo(TemporalUnit)", TemporalTruncated),
    KILN_MEMBER("Duration until(Instant)", InstantUntil),
    KILN_MEMBER("ZonedDateTime atZone(ZoneId)", ZonedDateTimeOfInstant),
    KILN_MEMBER("OffsetDateTime atOffset(ZoneOffset)", OffsetDateTimeOfInstant),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kInstantType, kInstantMembers)};

}  // namespace

KILN_MODULE(JavaInstant, kClasses);

}  // namespace kiln
