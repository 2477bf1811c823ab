// Reading the operands that arithmetic most often has.
#pragma once

#include "runtime/core/numbers/tower.h"

namespace kiln {

// The usual pairs of operands, which take the fewest tests to tell apart.
enum class Pair : uint8_t { kLongs, kDoubles, kOther };
struct Operands {
  int64_t longs[2];
  double doubles[2];

  KILN_INLINE Pair Read(Value a, Value b) {
    if (a.IsDouble()) {
      doubles[0] = a.AsDouble();
      if (b.IsDouble()) {
        doubles[1] = b.AsDouble();
        return Pair::kDoubles;
      }
      if (!TryLong(b, longs[1])) return Pair::kOther;
      doubles[1] = static_cast<double>(longs[1]);
      return Pair::kDoubles;
    }
    if (!TryLong(a, longs[0])) return Pair::kOther;
    if (TryLong(b, longs[1])) return Pair::kLongs;
    if (!b.IsDouble()) return Pair::kOther;
    doubles[0] = static_cast<double>(longs[0]);
    doubles[1] = b.AsDouble();
    return Pair::kDoubles;
  }
};

// Reads a small Long, or a BigInt that fits a long, as most do.
KILN_INLINE bool TrySmallBigInt(Value value, int64_t& number) {
  if (value.IsFixnum()) {
    number = value.AsFixnum();
    return true;
  }
  if (!value.Is(kBigIntType) || !value.As<BoxedBignum>()->value.FitsLong()) return false;
  number = value.As<BoxedBignum>()->value.LowBits();
  return true;
}

}  // namespace kiln
