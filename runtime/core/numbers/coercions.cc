// Any number as a BigInt, a BigInteger or a BigDecimal.
#include <limits>

#include "runtime/core/numbers/parsing.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/string.h"

namespace kiln {

Decimal CoerceToDecimal(Value value) {
  if (IsString(value)) return ParseDecimal(value);
  if (RankOf(value) == Rank::kDouble) return Decimal::AsPrinted(ToDouble(value));
  return WidenToDecimal(value);
}

namespace {

Bignum CoerceToBignum(Value value) {
  if (IsString(value)) return ParseBignum(value, 10);
  const Rank rank = RankOf(value);
  if (rank <= Rank::kBigInt) return WidenToBignum(value);
  if (rank >= Rank::kDecimal) return CoerceToDecimal(value).Truncated();
  const auto [numerator, denominator] = WidenToFraction(value);
  return numerator / denominator;
}

}  // namespace

Value ToBigInt(Value value) {
  if (value.IsFixnum()) return BoxBigInt(value.AsFixnum());
  return value.Is(kBigIntType) ? value : BoxBigInt(CoerceToBignum(value));
}

Value ToBigInteger(Value value) {
  return value.Is(kBigIntegerType) ? value : BoxBigInteger(CoerceToBignum(value));
}

Value ToBigDecimal(Value value) {
  if (value.IsFixnum()) return BoxBigDecimal(value.AsFixnum(), 0);
  return value.Is(kBigDecimalType) ? value : BoxBigDecimal(CoerceToDecimal(value));
}

}  // namespace kiln
