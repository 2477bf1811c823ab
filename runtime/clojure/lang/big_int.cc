// The members of clojure.lang.BigInt.
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/java/math/big_integer.h"

namespace kiln {

Value BigIntOfLong(int64_t number) { return BoxBigInt(number); }
Value BigIntZero() { return BoxBigInt(0); }
Value BigIntOne() { return BoxBigInt(1); }

// A BigInt is either its `lpart`, or its `bipart` if it does not fit a long.
int64_t BigIntSmallPart(Value self) {
  return WidenToBignum(self).FitsLong() ? UncheckedToLong(self) : 0;
}
Value BigIntLargePart(Value self) {
  return WidenToBignum(self).FitsLong() ? kNil : ToBigInteger(self);
}

namespace {

constexpr Member kBigIntMembers[] = {
    KILN_MEMBER("static BigInt ZERO", BigIntZero),
    KILN_MEMBER("static BigInt ONE", BigIntOne),
    KILN_MEMBER("static BigInt valueOf(long)", BigIntOfLong),
    KILN_MEMBER("static BigInt fromLong(long)", BigIntOfLong),
    KILN_MEMBER("static BigInt fromBigInteger(BigInteger)", ToBigInt),
    KILN_MEMBER("long lpart", BigIntSmallPart),
    KILN_MEMBER("BigInteger bipart", BigIntLargePart),
    KILN_MEMBER("BigInteger toBigInteger()", ToBigInteger),
    KILN_MEMBER("BigDecimal toBigDecimal()", ToBigDecimal),
    KILN_MEMBER("int bitLength()", BignumBitLength),
    KILN_MEMBER("BigInt add(BigInt)", Add),
    KILN_MEMBER("BigInt multiply(BigInt)", Multiply),
    KILN_MEMBER("BigInt quotient(BigInt)", Quotient),
    KILN_MEMBER("BigInt remainder(BigInt)", Remainder),
    KILN_MEMBER("boolean lt(BigInt)", Less),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kBigIntType, kBigIntMembers)};

}  // namespace

KILN_MODULE(BigInt, kClasses);

}  // namespace kiln
