// Arithmetic and comparison on any two boxed numbers.
//
// Each operation settles Longs, Integers and Doubles itself, and leaves other numbers to a function
// that is kept out of line, so that the common cases need no stack frame.
#include "runtime/core/numbers/arithmetic.h"

#include "runtime/core/fast_paths.h"
#include "runtime/core/numbers/operands.h"
#include "runtime/core/numbers/tower.h"

namespace kiln {
namespace {

KILN_INLINE Rank CommonRank(Value a, Value b) {
  const Rank first = RankOf(a);
  const Rank second = RankOf(b);
  return first > second ? first : second;
}

KILN_INLINE double WidenToDouble(Value number) {
  return number.IsFixnum() ? static_cast<double>(number.AsFixnum()) : ToDouble(number);
}

using LongOperation = int64_t (*)(int64_t, int64_t);
using DoubleOperation = double (*)(double, double);
using BoxedOperation = Value (*)(Value, Value);

// One operation, at each rank.
struct Operation {
  LongOperation on_longs;
  DoubleOperation on_doubles;
  BoxedOperation on_big_ints, on_ratios, on_decimals;
  // Gives false if the result does not fit a long. It may be null.
  bool (*on_small_big_ints)(int64_t a, int64_t b, int64_t& result) = nullptr;
};

bool TryToAdd(int64_t a, int64_t b, int64_t& sum) { return !__builtin_add_overflow(a, b, &sum); }
bool TryToMultiply(int64_t a, int64_t b, int64_t& product) {
  return !__builtin_mul_overflow(a, b, &product);
}

template <const Operation& kOperation>
[[gnu::noinline]] Value OperateOnPrimitives(Value a, Value b) {
  return CommonRank(a, b) == Rank::kLong
             ? BoxLong(kOperation.on_longs(WidenToLong(a), WidenToLong(b)))
             : BoxDouble(kOperation.on_doubles(WidenToDouble(a), WidenToDouble(b)));
}

template <const Operation& kOperation>
KILN_INLINE Value Operate(Value a, Value b) {
  Operands both;
  switch (both.Read(a, b)) {
    case Pair::kLongs: return BoxLong(kOperation.on_longs(both.longs[0], both.longs[1]));
    case Pair::kDoubles: return BoxDouble(kOperation.on_doubles(both.doubles[0], both.doubles[1]));
    case Pair::kOther: break;
  }
  if (int64_t x, y, result; kOperation.on_small_big_ints != nullptr && TrySmallBigInt(a, x) &&
                            TrySmallBigInt(b, y) && kOperation.on_small_big_ints(x, y, result)) {
    return BoxBigInt(result);
  }
  switch (CommonRank(a, b)) {
    case Rank::kBigInt: return kOperation.on_big_ints(a, b);
    case Rank::kRatio: return kOperation.on_ratios(a, b);
    case Rank::kDecimal: return kOperation.on_decimals(a, b);
    default: return OperateOnPrimitives<kOperation>(a, b);
  }
}

KILN_INLINE Value BoxRounded(const Decimal& number) {
  const Precision precision = CurrentPrecision();
  return precision.digits == 0 ? BoxBigDecimal(number) : BoxBigDecimal(number.Rounded(precision));
}

bool AreReduced(Value a, Value b) {
  const auto is_reduced = [](Value number) {
    return !number.Is(kRatioType) || number.As<BoxedRatio>()->is_reduced;
  };
  return is_reduced(a) && is_reduced(b);
}

// Fractions in lowest terms can have common factors only in some places (Knuth 4.5.1). Looking for
// them there is far cheaper than reducing the result.
[[gnu::noinline]] Value AddFractions(Value a, Value b) {
  const Fraction x = WidenToFraction(a);
  const Fraction y = WidenToFraction(b);
  if (!AreReduced(a, b)) {
    return BoxRational(x.numerator * y.denominator + y.numerator * x.denominator,
                       x.denominator * y.denominator);
  }
  const Bignum shared = GreatestCommonDivisor(x.denominator, y.denominator);
  const Bignum only_in_x = x.denominator / shared;
  const Bignum sum = x.numerator * (y.denominator / shared) + y.numerator * only_in_x;
  const Bignum common = GreatestCommonDivisor(sum, shared);
  return BoxReduced(sum / common, only_in_x * (y.denominator / common));
}

[[gnu::noinline]] Value MultiplyFractions(Value a, Value b) {
  const Fraction x = WidenToFraction(a);
  const Fraction y = WidenToFraction(b);
  if (!AreReduced(a, b)) {
    return BoxRational(x.numerator * y.numerator, x.denominator * y.denominator);
  }
  const Bignum first = GreatestCommonDivisor(x.numerator, y.denominator);
  const Bignum second = GreatestCommonDivisor(y.numerator, x.denominator);
  return BoxReduced((x.numerator / first) * (y.numerator / second),
                    (x.denominator / second) * (y.denominator / first));
}

[[gnu::noinline]] Value AddBigInts(Value a, Value b) {
  return BoxBigInt(WidenToBignum(a) + WidenToBignum(b));
}
[[gnu::noinline]] Value AddDecimals(Value a, Value b) {
  return BoxRounded(WidenToDecimal(a) + WidenToDecimal(b));
}

[[gnu::noinline]] Value MultiplyBigInts(Value a, Value b) {
  return BoxBigInt(WidenToBignum(a) * WidenToBignum(b));
}
[[gnu::noinline]] Value MultiplyDecimals(Value a, Value b) {
  return BoxRounded(WidenToDecimal(a) * WidenToDecimal(b));
}

// a / b, not reduced.
Fraction DivideFractions(Value a, Value b) {
  const Fraction x = WidenToFraction(a);
  const Fraction y = WidenToFraction(b);
  return {x.numerator * y.denominator, x.denominator * y.numerator};
}

Decimal DecimalDivisor(Value number) {
  const Decimal divisor = WidenToDecimal(number);
  if (divisor.Sign() == 0) ThrowDivideByZero();
  return divisor;
}

[[gnu::noinline]] Value DivideExact(Rank rank, Value a, Value b) {
  if (rank == Rank::kDecimal) {
    return BoxBigDecimal(DivideDecimals(WidenToDecimal(a), DecimalDivisor(b), CurrentPrecision()));
  }
  const auto [numerator, denominator] = DivideFractions(a, b);
  return BoxRational(numerator, denominator);
}

[[gnu::noinline]] Value QuotientOfBigInts(Value a, Value b) {
  return BoxBigInt(WidenToBignum(a) / WidenToBignum(b));
}
[[gnu::noinline]] Value QuotientOfFractions(Value a, Value b) {
  const auto [numerator, denominator] = DivideFractions(a, b);
  return BoxBigInt(numerator / denominator);
}
[[gnu::noinline]] Value QuotientOfDecimals(Value a, Value b) {
  return BoxBigDecimal(DecimalQuotient(WidenToDecimal(a), DecimalDivisor(b), CurrentPrecision()));
}

[[gnu::noinline]] Value RemainderOfBigInts(Value a, Value b) {
  return BoxBigInt(WidenToBignum(a) % WidenToBignum(b));
}
[[gnu::noinline]] Value RemainderOfFractions(Value a, Value b) {
  return Subtract(a, Multiply(QuotientOfFractions(a, b), b));
}
[[gnu::noinline]] Value RemainderOfDecimals(Value a, Value b) {
  return BoxBigDecimal(DecimalRemainder(WidenToDecimal(a), DecimalDivisor(b), CurrentPrecision()));
}

template <LongOperation OnLongs>
constexpr Operation kAdd{OnLongs, AddDouble, AddBigInts, AddFractions, AddDecimals, TryToAdd};
template <LongOperation OnLongs>
constexpr Operation kMultiply{OnLongs,           MultiplyDouble,   MultiplyBigInts,
                              MultiplyFractions, MultiplyDecimals, TryToMultiply};
constexpr Operation kQuotient{QuotientLong, QuotientDouble, QuotientOfBigInts, QuotientOfFractions,
                              QuotientOfDecimals};
constexpr Operation kRemainder{RemainderLong, RemainderDouble, RemainderOfBigInts,
                               RemainderOfFractions, RemainderOfDecimals};

Bignum ModuloOfBignums(Bignum a, Bignum b) {
  const Bignum remainder = a % b;
  return remainder.Sign() * b.Sign() < 0 ? remainder + b : remainder;
}

[[gnu::noinline]] int CompareExact(Rank rank, Value a, Value b) {
  if (rank == Rank::kBigInt) return CompareBignums(WidenToBignum(a), WidenToBignum(b));
  if (rank == Rank::kDecimal) return CompareDecimals(WidenToDecimal(a), WidenToDecimal(b));
  const auto [left, right] = DivideFractions(a, b);
  return CompareBignums(left, right);
}

using LongRelation = bool (*)(int64_t, int64_t);
using DoubleRelation = bool (*)(double, double);

template <LongRelation OnLongs, DoubleRelation OnDoubles>
[[gnu::noinline]] bool RelateByRank(Value a, Value b) {
  const Rank rank = CommonRank(a, b);
  if (rank == Rank::kLong) return OnLongs(WidenToLong(a), WidenToLong(b));
  if (rank == Rank::kDouble) return OnDoubles(WidenToDouble(a), WidenToDouble(b));
  return OnLongs(CompareExact(rank, a, b), 0);
}

template <LongRelation OnLongs>
[[gnu::noinline]] bool RelateDecimals(Value a, Value b) {
  return OnLongs(CompareDecimals(a.As<BoxedDecimal>()->value, b.As<BoxedDecimal>()->value), 0);
}

template <LongRelation OnLongs, DoubleRelation OnDoubles>
KILN_INLINE bool Relate(Value a, Value b) {
  Operands both;
  switch (both.Read(a, b)) {
    case Pair::kLongs: return OnLongs(both.longs[0], both.longs[1]);
    case Pair::kDoubles: return OnDoubles(both.doubles[0], both.doubles[1]);
    case Pair::kOther: break;
  }
  if (int64_t x, y; TrySmallBigInt(a, x) && TrySmallBigInt(b, y)) return OnLongs(x, y);
  if (a.Is(kBigDecimalType) && b.Is(kBigDecimalType)) return RelateDecimals<OnLongs>(a, b);
  return RelateByRank<OnLongs, OnDoubles>(a, b);
}

[[gnu::noinline]] Value NegateByRank(Value a) {
  switch (RankOf(a)) {
    case Rank::kLong: return BoxLong(NegateLong(WidenToLong(a)));
    case Rank::kBigInt: return BoxBigInt(-WidenToBignum(a));
    case Rank::kRatio: {
      const auto [numerator, denominator] = WidenToFraction(a);
      return a.As<BoxedRatio>()->is_reduced ? BoxReduced(-numerator, denominator)
                                            : BoxRatio({-numerator, denominator});
    }
    case Rank::kDecimal: return BoxRounded(WidenToDecimal(a).Negated());
    case Rank::kDouble: break;
  }
  return BoxDouble(-ToDouble(a));
}

[[gnu::noinline]] Value PromotingAddByRank(Value a, Value b) {
  if (CommonRank(a, b) != Rank::kLong) return AddSlowly(a, b);
  return BoxLongOrBigInt(Bignum(WidenToLong(a)) + WidenToLong(b));
}

[[gnu::noinline]] Value PromotingMultiplyByRank(Value a, Value b) {
  if (CommonRank(a, b) != Rank::kLong) return MultiplySlowly(a, b);
  return BoxLongOrBigInt(Bignum(WidenToLong(a)) * WidenToLong(b));
}

bool IsNaN(Value number) {
  return (number.IsDouble() && __builtin_isnan(number.AsDouble())) ||
         (number.IsSmall(SmallKind::kFloat) && __builtin_isnan(number.AsFloat()));
}

}  // namespace

void ThrowLongOverflow() { ThrowNew(kArithmeticExceptionType, "long overflow"); }
void ThrowDivideByZero() { ThrowNew(kArithmeticExceptionType, "Divide by zero"); }

// The JVM truncates through a long, which loses the sign of zero and rejects what is not finite.
double QuotientDouble(double a, double b) {
  if (b == 0) ThrowDivideByZero();
  const double quotient = a / b;
  if (!__builtin_isfinite(quotient)) ThrowNew(kNumberFormatExceptionType, "Infinite or NaN");
  return __builtin_trunc(quotient) + 0.0;
}

double RemainderDouble(double a, double b) { return a - QuotientDouble(a, b) * b; }

Value AddSlowly(Value a, Value b) { return Operate<kAdd<AddLong>>(a, b); }

// The JVM adds the negation. That shows for the smallest long, and in (- -0.0 0).
Value SubtractSlowly(Value a, Value b) {
  if (b.IsFixnum()) return AddSlowly(a, BoxLong(-b.AsFixnum()));
  if (int64_t x, y; TryLong(a, x) && TryLong(b, y)) return BoxLong(AddLong(x, NegateLong(y)));
  if (b.Is(kBigIntType) && RankOf(a) <= Rank::kBigInt) {
    return BoxBigInt(WidenToBignum(a) - WidenToBignum(b));
  }
  return AddSlowly(a, Negate(b));
}

Value MultiplySlowly(Value a, Value b) { return Operate<kMultiply<MultiplyLong>>(a, b); }

Value WrappingAddSlowly(Value a, Value b) { return Operate<kAdd<WrappingAddLong>>(a, b); }

Value WrappingSubtractSlowly(Value a, Value b) { return WrappingAddSlowly(a, WrappingNegate(b)); }

Value WrappingMultiplySlowly(Value a, Value b) {
  return Operate<kMultiply<WrappingMultiplyLong>>(a, b);
}

Value DivideSlowly(Value a, Value b) {
  if (IsNaN(a)) return a;
  if (IsNaN(b)) return b;
  const Rank rank = CommonRank(a, b);
  if (rank == Rank::kDouble) {
    const double divisor = WidenToDouble(b);
    if (divisor == 0 && NumberEquiv(b, Fixnum(0))) ThrowDivideByZero();
    return BoxDouble(WidenToDouble(a) / divisor);
  }
  if (rank == Rank::kLong) {
    const int64_t x = WidenToLong(a);
    const int64_t y = WidenToLong(b);
    // With the smallest long on either side, even a whole quotient is a BigInt.
    if (RemainderLong(x, y) == 0 && x != INT64_MIN && y != INT64_MIN) return BoxLong(x / y);
  }
  return DivideExact(rank, a, b);
}

Value QuotientSlowly(Value a, Value b) { return Operate<kQuotient>(a, b); }

Value RemainderSlowly(Value a, Value b) { return Operate<kRemainder>(a, b); }

Value ModuloSlowly(Value a, Value b) {
  const Rank rank = CommonRank(a, b);
  if (rank == Rank::kLong) return BoxLong(ModuloLong(WidenToLong(a), WidenToLong(b)));
  if (rank == Rank::kBigInt) return BoxBigInt(ModuloOfBignums(WidenToBignum(a), WidenToBignum(b)));
  constexpr Value kZero = Fixnum(0);
  const Value remainder = RemainderSlowly(a, b);
  if (NumberEquiv(remainder, kZero) || Greater(a, kZero) == Greater(b, kZero)) return remainder;
  return Add(remainder, b);
}

Value Negate(Value a) {
  if (a.IsDouble()) return BoxDouble(-a.AsDouble());
  if (int64_t number; TryLong(a, number)) return BoxLong(NegateLong(number));
  KILN_TAIL_CALL return NegateByRank(a);
}

Value WrappingNegate(Value a) {
  return a.Is(kLongType) ? BoxLong(WrappingNegateLong(UnboxLong(a))) : Negate(a);
}

Value Abs(Value a) {
  switch (RankOf(a)) {
    case Rank::kLong: return BoxLong(AbsLong(WidenToLong(a)));
    case Rank::kBigInt: return BoxBigInt(WidenToBignum(a).Abs());
    case Rank::kRatio: return WidenToFraction(a).numerator.Sign() < 0 ? Negate(a) : a;
    case Rank::kDecimal: return BoxRounded(WidenToDecimal(a).Abs());
    case Rank::kDouble: break;
  }
  return BoxDouble(AbsDouble(ToDouble(a)));
}

// A NaN for `b` fails the comparison, and so is the result too.
Value Min(Value a, Value b) { return IsNaN(a) || Less(a, b) ? a : b; }
Value Max(Value a, Value b) { return IsNaN(a) || Greater(a, b) ? a : b; }

Value PromotingAdd(Value a, Value b) {
  if (int64_t x, y, sum; TryLong(a, x) && TryLong(b, y) && !__builtin_add_overflow(x, y, &sum)) {
    return BoxLong(sum);
  }
  KILN_TAIL_CALL return PromotingAddByRank(a, b);
}

Value PromotingSubtract(Value a, Value b) {
  if (a.IsFixnum() && b.IsFixnum()) return BoxLong(a.AsFixnum() - b.AsFixnum());
  return PromotingAdd(a, PromotingNegate(b));
}

Value PromotingMultiply(Value a, Value b) {
  if (int64_t x, y, product;
      TryLong(a, x) && TryLong(b, y) && !__builtin_mul_overflow(x, y, &product)) {
    return BoxLong(product);
  }
  KILN_TAIL_CALL return PromotingMultiplyByRank(a, b);
}

Value PromotingNegate(Value a) {
  return a.Is(kLongType) ? BoxLongOrBigInt(-Bignum(UnboxLong(a))) : Negate(a);
}

bool LessSlowly(Value a, Value b) { return Relate<LessLong, LessDouble>(a, b); }
bool LessOrEqualSlowly(Value a, Value b) {
  return Relate<LessOrEqualLong, LessOrEqualDouble>(a, b);
}
bool GreaterSlowly(Value a, Value b) { return Relate<GreaterLong, GreaterDouble>(a, b); }
bool GreaterOrEqualSlowly(Value a, Value b) {
  return Relate<GreaterOrEqualLong, GreaterOrEqualDouble>(a, b);
}
bool NumberEquivSlowly(Value a, Value b) {
  return Relate<NumberEquivLong, NumberEquivDouble>(a, b);
}

bool NumbersEqual(Value a, Value b) {
  const bool comparable = RankOf(a) == RankOf(b) || CommonRank(a, b) == Rank::kBigInt;
  return comparable && NumberEquiv(a, b);
}

int64_t CompareNumbers(Value a, Value b) {
  if (Less(a, b)) return -1;
  return Less(b, a) ? 1 : 0;
}

}  // namespace kiln
