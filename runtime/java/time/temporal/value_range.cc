// java.time.temporal.ValueRange.
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/temporal/protocol.h"

namespace kiln {
namespace {

struct ValueRange : Object {
  FieldRange range;
};

[[noreturn]] void ThrowOutOfRange(FieldRange range, int64_t value, Value field) {
  range.Refuse(value, field.IsNil() ? nullptr : StrText(field).c_str());
}

}  // namespace

Value NewValueRange(FieldRange range) { return GcNew<ValueRange>(Object{&kValueRangeType}, range); }
FieldRange RangeValueOf(Value range) { return Expect<ValueRange>(range, kValueRangeType)->range; }

int64_t CheckIntValue(FieldRange range, int64_t value, Value field) {
  if (!range.is_int() || !range.Holds(value)) ThrowOutOfRange(range, value, field);
  return value;
}

Value ValueRangeOfFour(int64_t least, int64_t largest_least, int64_t smallest_most, int64_t most) {
  if (least > largest_least || smallest_most > most || largest_least > most ||
      least > smallest_most) {
    ThrowNew(kIllegalArgumentExceptionType, "The bounds of a range must be in order");
  }
  return NewValueRange({least, largest_least, smallest_most, most});
}
Value ValueRangeOfThree(int64_t least, int64_t smallest_most, int64_t most) {
  return ValueRangeOfFour(least, least, smallest_most, most);
}
Value ValueRangeOfTwo(int64_t least, int64_t most) { return ValueRangeOfThree(least, most, most); }

int64_t ValueRangeLeast(Value self) { return RangeValueOf(self).least; }
int64_t ValueRangeLargestLeast(Value self) { return RangeValueOf(self).largest_least; }
int64_t ValueRangeSmallestMost(Value self) { return RangeValueOf(self).smallest_most; }
int64_t ValueRangeMost(Value self) { return RangeValueOf(self).most; }
bool ValueRangeIsFixed(Value self) { return RangeValueOf(self).is_fixed(); }
bool ValueRangeIsInt(Value self) { return RangeValueOf(self).is_int(); }
bool ValueRangeHolds(Value self, int64_t value) { return RangeValueOf(self).Holds(value); }
bool ValueRangeHoldsInt(Value self, int64_t value) {
  return ValueRangeIsInt(self) && ValueRangeHolds(self, value);
}
int64_t ValueRangeCheck(Value self, int64_t value, Value field) {
  if (!ValueRangeHolds(self, value)) ThrowOutOfRange(RangeValueOf(self), value, field);
  return value;
}
int64_t ValueRangeCheckInt(Value self, int64_t value, Value field) {
  return CheckIntValue(RangeValueOf(self), value, field);
}

namespace {

int64_t HashRange(Value self) {
  const FieldRange range = RangeValueOf(self);
  uint64_t hash = range.least;
  for (const auto& [bound, shift] :
       {std::pair(range.largest_least, 16), {range.smallest_most, 32}, {range.most, 48}}) {
    hash += (static_cast<uint64_t>(bound) << shift) + (bound >> (64 - shift));
  }
  return static_cast<int32_t>(hash ^ hash >> 32);
}

constexpr Slots kRangeSlots{
    .to_string = [](Value self) { return NewString(RangeValueOf(self).Text()); },
    .equals =
        [](Value self, Value other) {
          return other.Is(kValueRangeType) && RangeValueOf(self) == RangeValueOf(other);
        },
    .hash_code = HashRange};

constexpr Member kMembers[] = {
    KILN_MEMBER("static ValueRange of(long, long)", ValueRangeOfTwo),
    KILN_MEMBER("static ValueRange of(long, long, long)", ValueRangeOfThree),
    KILN_MEMBER("static ValueRange of(long, long, long, long)", ValueRangeOfFour),
    KILN_MEMBER("long getMinimum()", ValueRangeLeast),
    KILN_MEMBER("long getLargestMinimum()", ValueRangeLargestLeast),
    KILN_MEMBER("long getSmallestMaximum()", ValueRangeSmallestMost),
    KILN_MEMBER("long getMaximum()", ValueRangeMost),
    KILN_MEMBER("boolean isFixed()", ValueRangeIsFixed),
    KILN_MEMBER("boolean isIntValue()", ValueRangeIsInt),
    KILN_MEMBER("boolean isValidValue(long)", ValueRangeHolds),
    KILN_MEMBER("boolean isValidIntValue(long)", ValueRangeHoldsInt),
    KILN_MEMBER("long checkValidValue(long, TemporalField)", ValueRangeCheck),
    KILN_MEMBER("int checkValidIntValue(long, TemporalField)", ValueRangeCheckInt),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kValueRangeType, kMembers)};

}  // namespace

constinit const Type kValueRangeType =
    JvmClass({.name = "java.time.temporal.ValueRange", .slots = &kRangeSlots});

KILN_MODULE(ValueRange, kClasses);

}  // namespace kiln
