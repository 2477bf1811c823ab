// java.math.BigInteger.
#include "runtime/java/math/big_integer.h"

#include "runtime/core/collections/array.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/parsing.h"
#include "runtime/core/numbers/rounding.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/util/random.h"

namespace kiln {
namespace {

Bignum Big(Value number) { return Expect<BoxedBignum>(number, kBigIntegerType)->value; }

void Require(bool condition, const char* complaint) {
  if (!condition) ThrowNew(kArithmeticExceptionType, "%s", complaint);
}

Bignum Bit(int64_t index) {
  Require(index >= 0, "Negative bit address");
  return Bignum(1) << index;
}

Bignum Modulus(Value modulus) {
  Require(Big(modulus).Sign() > 0, "BigInteger: modulus not positive");
  return Big(modulus);
}

Bignum Residue(Bignum number, Bignum modulus) {
  const Bignum remainder = number % modulus;
  return remainder.Sign() < 0 ? remainder + modulus : remainder;
}

Bignum Inverse(Bignum number, Bignum modulus) {
  if (modulus == 1) return 0;
  const std::optional<Bignum> inverse = ModularInverse(Residue(number, modulus), modulus);
  Require(inverse.has_value(), "BigInteger not invertible.");
  return *inverse;
}

Bignum UnsignedFromArray(Value bytes) {
  const int64_t count = ByteArrayLength(bytes);
  return Bignum::FromBytes({bytes.As<Array>()->elements<uint8_t>(), static_cast<size_t>(count)});
}

Value BigIntegerPair(Bignum first, Bignum second) {
  Array* pair = NewArray(*ArrayTypeOf(kBigIntegerType), 2);
  pair->elements<Value>()[0] = BoxBigInteger(first);
  pair->elements<Value>()[1] = BoxBigInteger(second);
  return pair;
}

int64_t ExactValue(Value self, int bits) {
  Require(Big(self).BitLength() < bits, "BigInteger out of range");
  return Big(self).LowBits();
}

}  // namespace

Value BigIntegerOfLong(int64_t number) { return BoxBigInteger(number); }
Value BigIntegerOfText(Value text) { return BoxBigInteger(ParseBignum(text, 10)); }
Value BigIntegerOfRadixText(Value text, int64_t radix) {
  return BoxBigInteger(ParseBignum(text, radix));
}

Value BigIntegerOfBytes(Value bytes) {
  const int64_t count = ByteArrayLength(bytes);
  if (count == 0) ThrowNew(kNumberFormatExceptionType, "Zero length BigInteger");
  return BoxBigInteger(UnsignedFromArray(bytes) -
                       (ByteArrayGet(bytes, 0) < 0 ? Bit(8 * count) : 0));
}

Value BigIntegerOfMagnitude(int64_t sign, Value bytes) {
  const Bignum magnitude = UnsignedFromArray(bytes);
  if (AbsLong(sign) > 1 || (sign == 0 && !magnitude.IsZero())) {
    ThrowNew(kNumberFormatExceptionType, "Invalid signum value");
  }
  return BoxBigInteger(magnitude * sign);
}

Value BigIntegerAtRandom(int64_t bits, Value random) {
  if (bits < 0) ThrowNew(kIllegalArgumentExceptionType, "numBits must be non-negative");
  const Value bytes = NewArray(kByteArrayType, (bits + 7) / 8);
  RandomNextBytes(random, bytes);
  return BoxBigInteger(UnsignedFromArray(bytes) & (Bit(bits) - 1));
}

Value BigIntegerZero() { return BoxBigInteger(0); }
Value BigIntegerOne() { return BoxBigInteger(1); }
Value BigIntegerTwo() { return BoxBigInteger(2); }
Value BigIntegerTen() { return BoxBigInteger(10); }

Value BigIntegerAdd(Value self, Value other) { return BoxBigInteger(Big(self) + Big(other)); }
Value BigIntegerSubtract(Value self, Value other) { return BoxBigInteger(Big(self) - Big(other)); }
Value BigIntegerMultiply(Value self, Value other) { return BoxBigInteger(Big(self) * Big(other)); }
Value BigIntegerDivide(Value self, Value other) { return BoxBigInteger(Big(self) / Big(other)); }
Value BigIntegerRemainder(Value self, Value other) { return BoxBigInteger(Big(self) % Big(other)); }
Value BigIntegerNegate(Value self) { return BoxBigInteger(-Big(self)); }
Value BigIntegerAbs(Value self) { return BoxBigInteger(Big(self).Abs()); }
Value BigIntegerMin(Value self, Value other) { return Big(self) < Big(other) ? self : other; }
Value BigIntegerMax(Value self, Value other) { return Big(other) < Big(self) ? self : other; }
int64_t BigIntegerSignum(Value self) { return Big(self).Sign(); }

Value BigIntegerDivideAndRemainder(Value self, Value other) {
  const auto [quotient, remainder] = DivideBignums(Big(self), Big(other));
  return BigIntegerPair(quotient, remainder);
}

Value BigIntegerGcd(Value self, Value other) {
  return BoxBigInteger(GreatestCommonDivisor(Big(self), Big(other)));
}

Value BigIntegerPow(Value self, int64_t exponent) {
  Require(exponent >= 0, "Negative exponent");
  return BoxBigInteger(Big(self).Power(exponent));
}

Value BigIntegerSqrt(Value self) {
  Require(Big(self).Sign() >= 0, "Negative BigInteger");
  return BoxBigInteger(Big(self).SquareRoot());
}

Value BigIntegerSqrtAndRemainder(Value self) {
  const Bignum root = Big(BigIntegerSqrt(self));
  return BigIntegerPair(root, Big(self) - root * root);
}

Value BigIntegerMod(Value self, Value modulus) {
  return BoxBigInteger(Residue(Big(self), Modulus(modulus)));
}

Value BigIntegerModInverse(Value self, Value modulus) {
  return BoxBigInteger(Inverse(Big(self), Modulus(modulus)));
}

Value BigIntegerModPow(Value self, Value exponent, Value boxed_modulus) {
  const Bignum modulus = Modulus(boxed_modulus);
  if (modulus == 1) return BigIntegerZero();
  const Bignum power = ModularPower(Residue(Big(self), modulus), Big(exponent).Abs(), modulus);
  return BoxBigInteger(Big(exponent).Sign() < 0 ? Inverse(power, modulus) : power);
}

bool BigIntegerIsProbablePrime(Value self, int64_t certainty) {
  return certainty <= 0 || Big(self).IsProbablePrime();
}

Value BigIntegerNextProbablePrime(Value self) {
  Require(Big(self).Sign() >= 0, "start < 0");
  Bignum candidate = Big(self) + 1;
  while (!candidate.IsProbablePrime()) candidate = candidate + 1;
  return BoxBigInteger(candidate);
}

Value BigIntegerAnd(Value self, Value other) { return BoxBigInteger(Big(self) & Big(other)); }
Value BigIntegerOr(Value self, Value other) { return BoxBigInteger(Big(self) | Big(other)); }
Value BigIntegerXor(Value self, Value other) { return BoxBigInteger(Big(self) ^ Big(other)); }
Value BigIntegerAndNot(Value self, Value other) { return BoxBigInteger(Big(self) & ~Big(other)); }
Value BigIntegerNot(Value self) { return BoxBigInteger(~Big(self)); }
Value BigIntegerShiftLeft(Value self, int64_t count) { return BoxBigInteger(Big(self) << count); }
Value BigIntegerShiftRight(Value self, int64_t count) { return BoxBigInteger(Big(self) >> count); }
Value BigIntegerSetBit(Value self, int64_t bit) { return BoxBigInteger(Big(self) | Bit(bit)); }
Value BigIntegerClearBit(Value self, int64_t bit) { return BoxBigInteger(Big(self) & ~Bit(bit)); }
Value BigIntegerFlipBit(Value self, int64_t bit) { return BoxBigInteger(Big(self) ^ Bit(bit)); }
int64_t BigIntegerBitCount(Value self) { return Big(self).BitCount(); }
int64_t BigIntegerLowestSetBit(Value self) { return Big(self).LowestSetBit(); }
int64_t BignumBitLength(Value self) { return WidenToBignum(self).BitLength(); }

bool BigIntegerTestBit(Value self, int64_t bit) {
  Require(bit >= 0, "Negative bit address");
  return (Big(self).BitsFrom(bit) & 1) != 0;
}

int64_t BigIntegerLongExact(Value self) { return ExactValue(self, 64); }
int64_t BigIntegerIntExact(Value self) { return ExactValue(self, 32); }
int64_t BigIntegerShortExact(Value self) { return ExactValue(self, 16); }
int64_t BigIntegerByteExact(Value self) { return ExactValue(self, 8); }

Value BigIntegerToRadixString(Value self, int64_t radix) {
  return NewString(Big(self).ToText(PrintingRadix(radix)));
}

Value BigIntegerToBytes(Value self) {
  Array* bytes = NewArray(kByteArrayType, Big(self).BitLength() / 8 + 1);
  uint8_t* const end = bytes->elements<uint8_t>() + bytes->length;
  for (int64_t done = 0; done < bytes->length;) {
    uint64_t word = Big(self).BitsFrom(8 * done);
    for (const int64_t stop = MinLong(done + 8, bytes->length); done < stop; ++done, word >>= 8) {
      end[-1 - done] = static_cast<uint8_t>(word);
    }
  }
  return bytes;
}

namespace {

constexpr Member kBigIntegerMembers[] = {
    KILN_MEMBER("new(String)", BigIntegerOfText),
    KILN_MEMBER("new(String, int)", BigIntegerOfRadixText),
    KILN_MEMBER("new(byte[])", BigIntegerOfBytes),
    KILN_MEMBER("new(int, byte[])", BigIntegerOfMagnitude),
    KILN_MEMBER("new(int, Random)", BigIntegerAtRandom),
    KILN_MEMBER("static BigInteger valueOf(long)", BigIntegerOfLong),
    KILN_MEMBER("static BigInteger ZERO", BigIntegerZero),
    KILN_MEMBER("static BigInteger ONE", BigIntegerOne),
    KILN_MEMBER("static BigInteger TWO", BigIntegerTwo),
    KILN_MEMBER("static BigInteger TEN", BigIntegerTen),
    KILN_MEMBER("BigInteger add(BigInteger)", BigIntegerAdd),
    KILN_MEMBER("BigInteger subtract(BigInteger)", BigIntegerSubtract),
    KILN_MEMBER("BigInteger multiply(BigInteger)", BigIntegerMultiply),
    KILN_MEMBER("BigInteger divide(BigInteger)", BigIntegerDivide),
    KILN_MEMBER("BigInteger remainder(BigInteger)", BigIntegerRemainder),
    KILN_MEMBER("BigInteger[] divideAndRemainder(BigInteger)", BigIntegerDivideAndRemainder),
    KILN_MEMBER("BigInteger negate()", BigIntegerNegate),
    KILN_MEMBER("BigInteger abs()", BigIntegerAbs),
    KILN_MEMBER("BigInteger min(BigInteger)", BigIntegerMin),
    KILN_MEMBER("BigInteger max(BigInteger)", BigIntegerMax),
    KILN_MEMBER("int signum()", BigIntegerSignum),
    KILN_MEMBER("BigInteger gcd(BigInteger)", BigIntegerGcd),
    KILN_MEMBER("BigInteger pow(int)", BigIntegerPow),
    KILN_MEMBER("BigInteger sqrt()", BigIntegerSqrt),
    KILN_MEMBER("BigInteger[] sqrtAndRemainder()", BigIntegerSqrtAndRemainder),
    KILN_MEMBER("BigInteger mod(BigInteger)", BigIntegerMod),
    KILN_MEMBER("BigInteger modInverse(BigInteger)", BigIntegerModInverse),
    KILN_MEMBER("BigInteger modPow(BigInteger, BigInteger)", BigIntegerModPow),
    KILN_MEMBER("boolean isProbablePrime(int)", BigIntegerIsProbablePrime),
    KILN_MEMBER("BigInteger nextProbablePrime()", BigIntegerNextProbablePrime),
    KILN_MEMBER("BigInteger and(BigInteger)", BigIntegerAnd),
    KILN_MEMBER("BigInteger or(BigInteger)", BigIntegerOr),
    KILN_MEMBER("BigInteger xor(BigInteger)", BigIntegerXor),
    KILN_MEMBER("BigInteger andNot(BigInteger)", BigIntegerAndNot),
    KILN_MEMBER("BigInteger not()", BigIntegerNot),
    KILN_MEMBER("BigInteger shiftLeft(int)", BigIntegerShiftLeft),
    KILN_MEMBER("BigInteger shiftRight(int)", BigIntegerShiftRight),
    KILN_MEMBER("BigInteger setBit(int)", BigIntegerSetBit),
    KILN_MEMBER("BigInteger clearBit(int)", BigIntegerClearBit),
    KILN_MEMBER("BigInteger flipBit(int)", BigIntegerFlipBit),
    KILN_MEMBER("boolean testBit(int)", BigIntegerTestBit),
    KILN_MEMBER("int bitCount()", BigIntegerBitCount),
    KILN_MEMBER("int bitLength()", BignumBitLength),
    KILN_MEMBER("int getLowestSetBit()", BigIntegerLowestSetBit),
    KILN_MEMBER("long longValueExact()", BigIntegerLongExact),
    KILN_MEMBER("int intValueExact()", BigIntegerIntExact),
    KILN_MEMBER("short shortValueExact()", BigIntegerShortExact),
    KILN_MEMBER("byte byteValueExact()", BigIntegerByteExact),
    KILN_MEMBER("String toString(int)", BigIntegerToRadixString),
    KILN_MEMBER("byte[] toByteArray()", BigIntegerToBytes),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kBigIntegerType, kBigIntegerMembers)};

}  // namespace

KILN_MODULE(BigIntegers, kClasses);

}  // namespace kiln
