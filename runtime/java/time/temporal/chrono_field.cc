// java.time.temporal.ChronoField.
#include "runtime/core/host/enum.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/time/temporal_members.h"

namespace kiln {

namespace {

constexpr Enum kFields[] = {
#define KILN_TIME_FIELD(Name, constant, ...) \
  {{&kChronoFieldType}, #constant, static_cast<int>(TimeField::k##Name), #Name},
#include "runtime/core/time/fields.def"
#undef KILN_TIME_FIELD
};

}  // namespace

#define KILN_TIME_FIELD(Name, ...) \
  Value ChronoField##Name() { return &kFields[static_cast<int>(TimeField::k##Name)]; }
#include "runtime/core/time/fields.def"
#undef KILN_TIME_FIELD

KILN_DEFINE_ENUM_FUNCTIONS(ChronoField, kFields)

TimeField ChronoFieldOf(Value field) {
  return static_cast<TimeField>(OrdinalIn(kChronoFieldType, field));
}

constinit const Type kChronoFieldType = JvmClass(EnumType("java.time.temporal.ChronoField"));

namespace {

constexpr Member kFieldMembers[] = {
    KILN_ENUM_MEMBERS(ChronoField),
#define KILN_TIME_FIELD(Name, constant, ...) \
  KILN_MEMBER("static ChronoField " #constant, ChronoField##Name),
#include "runtime/core/time/fields.def"
#undef KILN_TIME_FIELD
};

constexpr HostClass kClasses[] = {KILN_CLASS(kChronoFieldType, kFieldMembers)};

}  // namespace

KILN_MODULE(ChronoField, kClasses);

}  // namespace kiln
