// The members of java.math.RoundingMode, and the older integers for its constants in BigDecimal.
#include "runtime/java/math/rounding_mode.h"

#include "runtime/core/host/enum.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/numbers.h"
#include "runtime/core/numbers/rounding.h"

namespace kiln {

Value RoundingModeOfOrdinal(int64_t ordinal) {
  if (ordinal < 0 || ordinal >= std::ssize(kRoundingModes)) {
    ThrowNew(kIllegalArgumentExceptionType, "Invalid rounding mode");
  }
  return &kRoundingModes[ordinal];
}

KILN_DEFINE_ENUM_FUNCTIONS(RoundingMode, kRoundingModes)

// RoundingMode's constants, and the older integers for them in BigDecimal.
#define KILN_EACH_ROUNDING(X) \
  X(Up, "UP")                 \
  X(Down, "DOWN")             \
  X(Ceiling, "CEILING")       \
  X(Floor, "FLOOR")           \
  X(HalfUp, "HALF_UP")        \
  X(HalfDown, "HALF_DOWN")    \
  X(HalfEven, "HALF_EVEN")    \
  X(Unnecessary, "UNNECESSARY")

#define KILN_DEFINE(Name, field)                                    \
  Value RoundingMode##Name() { return &ModeOf(Rounding::k##Name); } \
  int64_t BigDecimalRound##Name() { return static_cast<int64_t>(Rounding::k##Name); }
KILN_EACH_ROUNDING(KILN_DEFINE)
#undef KILN_DEFINE

namespace {

#define KILN_MODE(Name, field) KILN_MEMBER("static RoundingMode " field, RoundingMode##Name),
constexpr Member kModeMembers[] = {
    KILN_ENUM_MEMBERS(RoundingMode),
    KILN_MEMBER("static RoundingMode valueOf(int)", RoundingModeOfOrdinal),
    KILN_EACH_ROUNDING(KILN_MODE)};

#define KILN_ORDINAL(Name, field) KILN_MEMBER("static int ROUND_" field, BigDecimalRound##Name),
constexpr Member kOrdinalMembers[] = {KILN_EACH_ROUNDING(KILN_ORDINAL)};

constexpr HostClass kClasses[] = {KILN_CLASS(kRoundingModeType, kModeMembers),
                                  KILN_CLASS(kBigDecimalType, kOrdinalMembers)};

}  // namespace

KILN_MODULE(RoundingMode, kClasses);

}  // namespace kiln
