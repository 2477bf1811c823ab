// The types of all boxed numbers, their hashes, and how each widens to the next.
#include "runtime/core/numbers/tower.h"

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/memory.h"
#include "runtime/core/murmur.h"
#include "runtime/core/numbers/digits.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/text/backward_writer.h"
#include "runtime/core/text/short_text.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

Bignum BignumIn(Value box) { return box.As<BoxedBignum>()->value; }
const Fraction& FractionIn(Value box) { return box.As<BoxedRatio>()->value; }
const Decimal& DecimalIn(Value box) { return box.As<BoxedDecimal>()->value; }

template <typename Box, typename Number>
KILN_INLINE Value NewBox(const Type& type, const Number& number) {
  Box* box = NewTracked<Box>(type);
  box->value = number;
  return box;
}

// A boxed number equals, and compares with, only boxes of its own class.
Value Peer(Value self, Value other) {
  if (TypeOf(other) != TypeOf(self)) ThrowWrongType(other, *TypeOf(self));
  return other;
}

bool EqualsByOrder(Value self, Value other) {
  return TypeOf(other) == TypeOf(self) && SlotsOf(self).compare_to(self, other) == 0;
}

Value FloatToString(Value self) {
  char text[kNumberRoom];
  return CopyToString(std::string_view(text, WriteFloat(self.AsFloat(), text)));
}

// Written in place, since whether the text fits one block is known late and is hard to predict.
Value BoxedDoubleToString(Value self) {
  String* string = AllocateShortString<kNumberRoom / kBlockBytes>(0);
  auto* text = reinterpret_cast<char*>(string + 1);
  string->length = WriteDouble(self.AsDouble(), text) - text;
  return string;
}

KILN_INLINE Value LongToString(int64_t number) {
  BackwardWriter writer(LongLength(number));
  writer.PrependNumber(number);
  return writer.Finish();
}

Value FixedIntegerToString(Value self) { return LongToString(WidenToLong(self)); }

int64_t CompareFixedIntegers(Value self, Value other) {
  const int64_t a = WidenToLong(self);
  const int64_t b = WidenToLong(Peer(self, other));
  if (self.IsSmall() && !self.IsSmall(SmallKind::kInteger)) return a - b;
  return (a > b) - (a < b);
}

constexpr Slots kLongSlots{
    .to_string = FixedIntegerToString,
    .equals = EqualsByOrder,
    .hash_code = [](Value self) { return LongHashCode(UnboxLong(self)); },
    .compare_to = CompareFixedIntegers,
};

constexpr Slots kSmallIntegerSlots{
    .to_string = FixedIntegerToString,
    .equals = EqualsByOrder,
    .hash_code = [](Value self) { return self.AsSmallInteger(); },
    .compare_to = CompareFixedIntegers,
};

constexpr Slots kDoubleSlots{
    .to_string = BoxedDoubleToString,
    .equals = EqualsByOrder,
    .hash_code = [](Value self) { return DoubleHashCode(self.AsDouble()); },
    .compare_to =
        [](Value self, Value other) {
          return DoubleCompare(self.AsDouble(), Peer(self, other).AsDouble());
        },
};

constexpr Slots kFloatSlots{
    .to_string = FloatToString,
    .equals = EqualsByOrder,
    .hash_code = [](Value self) { return FloatHashCode(self.AsFloat()); },
    .compare_to =
        [](Value self, Value other) {
          return DoubleCompare(self.AsFloat(), Peer(self, other).AsFloat());
        },
};

Value BignumToString(Value self) {
  const Bignum number = BignumIn(self);
  return number.FitsLong() ? LongToString(number.LowBits()) : NewString(number.ToText());
}

bool BignumEquals(Value self, Value other) {
  return other.Is(*self.object->type) && BignumIn(self) == BignumIn(other);
}

constexpr Slots kBigIntSlots{
    .to_string = BignumToString,
    .equals = BignumEquals,
    .hash_code = [](Value self) -> int64_t {
      const Bignum number = BignumIn(self);
      return number.FitsLong() ? LongHashCode(number.LowBits()) : number.HashCode();
    },
    .hasheq = HashNumber,
};

constexpr Slots kBigIntegerSlots{
    .to_string = BignumToString,
    .equals = BignumEquals,
    .hash_code = [](Value self) -> int64_t { return BignumIn(self).HashCode(); },
    .compare_to = [](Value self, Value other) -> int64_t {
      return CompareBignums(BignumIn(self), BignumIn(Peer(self, other)));
    },
};

Value RatioToString(Value self) {
  const auto& [numerator, denominator] = FractionIn(self);
  return NewString(numerator.ToText() + '/' + denominator.ToText());
}

bool RatioEquals(Value self, Value other) {
  return other.Is(kRatioType) && FractionIn(self).numerator == FractionIn(other).numerator &&
         FractionIn(self).denominator == FractionIn(other).denominator;
}

constexpr Slots kRatioSlots{
    .to_string = RatioToString,
    .equals = RatioEquals,
    .hash_code = [](Value self) -> int64_t {
      return FractionIn(self).numerator.HashCode() ^ FractionIn(self).denominator.HashCode();
    },
    .compare_to = CompareNumbers,
};

bool BigDecimalEquals(Value self, Value other) {
  return other.Is(kBigDecimalType) && DecimalIn(self).scale == DecimalIn(other).scale &&
         DecimalIn(self).unscaled == DecimalIn(other).unscaled;
}

constexpr Slots kBigDecimalSlots{
    .to_string = [](Value self) { return NewString(DecimalIn(self).ToText()); },
    .equals = BigDecimalEquals,
    .hash_code = [](Value self) -> int64_t { return DecimalIn(self).HashCode(); },
    .compare_to = [](Value self, Value other) -> int64_t {
      return CompareDecimals(DecimalIn(self), DecimalIn(Peer(self, other)));
    },
};

constexpr Type NumberType(const char* name, const Slots& slots,
                          InterfaceSet interfaces = kComparable) {
  return {.name = name,
          .superclass = &kNumberType,
          .interfaces = interfaces | kSerializable,
          .slots = &slots};
}

}  // namespace

constinit const Type kNumberType{.name = "java.lang.Number", .interfaces = kSerializable};
constinit const Type kLongType = JvmClass({.name = "java.lang.Long", .slots = &kLongSlots});
constinit const Type kIntegerType =
    JvmClass({.name = "java.lang.Integer", .slots = &kSmallIntegerSlots});
constinit const Type kShortType =
    JvmClass({.name = "java.lang.Short", .slots = &kSmallIntegerSlots});
constinit const Type kByteType = JvmClass({.name = "java.lang.Byte", .slots = &kSmallIntegerSlots});
constinit const Type kDoubleType = JvmClass({.name = "java.lang.Double", .slots = &kDoubleSlots});
constinit const Type kFloatType = JvmClass({.name = "java.lang.Float", .slots = &kFloatSlots});
constinit const Type kBigIntType = NumberType("clojure.lang.BigInt", kBigIntSlots, kIHashEq);
constinit const Type kBigIntegerType = NumberType("java.math.BigInteger", kBigIntegerSlots);
constinit const Type kRatioType = NumberType("clojure.lang.Ratio", kRatioSlots);
constinit const Type kBigDecimalType = NumberType("java.math.BigDecimal", kBigDecimalSlots);

Value BoxWideLong(int64_t number) {
  auto* box = New<BoxedLong, CellKind::kPointerFree>(kLongType);
  box->value = number;
  return box;
}
Value BoxBigInteger(Bignum number) { return NewBox<BoxedBignum>(kBigIntegerType, number); }
Value BoxRatio(const Fraction& fraction) { return NewBox<BoxedRatio>(kRatioType, fraction); }

Value BoxLongOrBigInt(Bignum number) {
  return number.FitsLong() ? BoxLong(number.LowBits()) : BoxBigInt(number);
}

Value BoxReduced(Bignum numerator, Bignum denominator) {
  if (denominator == 1) return BoxBigInt(numerator);
  const Value ratio = BoxRatio({numerator, denominator});
  ratio.As<BoxedRatio>()->is_reduced = true;
  return ratio;
}

Value BoxRational(Bignum numerator, Bignum denominator) {
  if (denominator.IsZero()) ThrowDivideByZero();
  const Bignum common = GreatestCommonDivisor(numerator, denominator) * denominator.Sign();
  return BoxReduced(numerator / common, denominator / common);
}

Value BoxBigDecimal(Bignum unscaled, int64_t scale) {
  if (scale != static_cast<int32_t>(scale)) {
    ThrowNew(kArithmeticExceptionType, scale > 0 ? "Underflow" : "Overflow");
  }
  return NewBox<BoxedDecimal>(kBigDecimalType, Decimal{unscaled, scale});
}

bool IsNumber(Value value) {
  if (value.IsObject()) {
    return value.object->type->superclass == &kNumberType && !value.object->type->is_extensible;
  }
  return value.bits >= kSmallTag && !value.IsChar();
}

bool IsInteger(Value value) { return IsNumber(value) && RankOf(value) <= Rank::kBigInt; }
bool IsFixedInteger(Value value) { return IsNumber(value) && RankOf(value) == Rank::kLong; }

Fraction WidenToFraction(Value number) {
  return number.Is(kRatioType) ? FractionIn(number) : Fraction{WidenToBignum(number), 1};
}

Decimal ConvertToDecimal(Value number) {
  if (!number.Is(kRatioType)) return {WidenToBignum(number)};
  const auto& [numerator, denominator] = FractionIn(number);
  return DivideDecimals({numerator}, {denominator}, CurrentPrecision());
}

Precision CurrentPrecision() {
  const Value context = DerefVar(var_math_context);
  return context.IsNil() ? Precision{} : Expect<MathContext>(context, kMathContextType)->precision;
}

int64_t DoubleCompare(double a, double b) {
  if (a < b) return -1;
  if (a > b) return 1;
  const auto a_bits = __builtin_bit_cast(int64_t, CanonicalDouble(a));
  const auto b_bits = __builtin_bit_cast(int64_t, CanonicalDouble(b));
  return (a_bits > b_bits) - (a_bits < b_bits);
}

int64_t LongHashCode(int64_t number) { return static_cast<int32_t>(number ^ number >> 32); }

int64_t DoubleHashCode(double number) {
  return LongHashCode(__builtin_bit_cast(int64_t, CanonicalDouble(number)));
}

int64_t FloatHashCode(double number) {
  return __builtin_bit_cast(int32_t, static_cast<float>(CanonicalDouble(number)));
}

// Numbers that are `=` hash alike, whatever their class, scale or sign of zero.
int64_t HashNumber(Value number) {
  switch (RankOf(number)) {
    case Rank::kLong: return murmur::HashLong(WidenToLong(number));
    case Rank::kBigInt: {
      const Bignum big = BignumIn(number);
      return big.FitsLong() ? murmur::HashLong(big.LowBits()) : big.HashCode();
    }
    case Rank::kDecimal:
      return DecimalIn(number).Sign() == 0 ? 0 : DecimalIn(number).Stripped().HashCode();
    case Rank::kDouble:
      if (ToDouble(number) == 0) return 0;
      break;
    case Rank::kRatio: break;
  }
  return SlotsOf(number).hash_code(number);
}

}  // namespace kiln
