// The types of java.time.chrono.IsoChronology and IsoEra. The members that merely call those of
// other classes are in stdlib/java/time/chrono.
#include "runtime/core/host/enum.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/names.h"
#include "runtime/java/time/temporal.h"

namespace kiln {
namespace {

constexpr Object kIsoChronology{&kIsoChronologyType};
constexpr Enum kEras[] = {{{&kIsoEraType}, "BCE", 0}, {{&kIsoEraType}, "CE", 1}};

}  // namespace

Value IsoChronologyInstance() { return &kIsoChronology; }
Value IsoChronologyId(Value /*self*/) { return NewString("ISO"); }

Value IsoEraNumbered(int64_t era) {
  if (era != 0 && era != 1) ThrowNew(kDateTimeExceptionType, "Invalid era: %ld", era);
  return &kEras[era];
}
Value IsoEraBce() { return &kEras[0]; }
Value IsoEraCe() { return &kEras[1]; }
Value IsoEraDisplayName(Value self, Value style, Value locale) {
  return DisplayName(TimeField::kEra, EnumOrdinal(self), style, locale);
}
KILN_DEFINE_ENUM_FUNCTIONS(IsoEra, kEras)

namespace {

constexpr Slots kChronologySlots{.to_string = IsoChronologyId,
                                 .compare_to = [](Value /*self*/, Value other) {
                                   Expect<Object>(other, kIsoChronologyType);
                                   return int64_t{0};
                                 }};

constexpr Member kChronologyMembers[] = {
    KILN_MEMBER("static IsoChronology INSTANCE", IsoChronologyInstance)};
constexpr Member kEraMembers[] = {
    KILN_ENUM_MEMBERS(IsoEra),
    KILN_MEMBER("static IsoEra BCE", IsoEraBce),
    KILN_MEMBER("static IsoEra CE", IsoEraCe),
    KILN_MEMBER("static IsoEra of(int)", IsoEraNumbered),
};
constexpr Member kAnyEraMembers[] = {
    KILN_MEMBER("int getValue()", EnumOrdinal),
    KILN_MEMBER("String getDisplayName(TextStyle, Locale)", IsoEraDisplayName),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kIsoChronologyType, kChronologyMembers),
                                  KILN_CLASS(kIsoEraType, kEraMembers),
                                  KILN_CLASS(kEraType, kAnyEraMembers)};

}  // namespace

constinit const Type kIsoChronologyType =
    JvmClass({.name = "java.time.chrono.IsoChronology", .slots = &kChronologySlots});
constinit const Type kIsoEraType = JvmClass(EnumType("java.time.chrono.IsoEra"));

KILN_MODULE(IsoChronology, kClasses);

}  // namespace kiln
