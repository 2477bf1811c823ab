// java.util.Random, whose sequence for a seed is fixed by its specification, and Math.random.
#include "runtime/numbers/random.h"

#include <cmath>

#include "runtime/collections/array.h"
#include "runtime/core/memory.h"
#include "runtime/host/member.h"
#include "runtime/numbers/arithmetic.h"
#include "runtime/numbers/entropy.h"

namespace kiln {
extern const Type kThreadLocalRandomType, kSecureRandomType;

namespace {

constexpr uint64_t kMultiplier = 0x5DEECE66D;
constexpr uint64_t kIncrement = 11;
constexpr uint64_t kStateMask = (uint64_t{1} << 48) - 1;

struct Random : Object {
  uint64_t state;
  // Gaussians come in pairs. This is the second of one, as a Double, or nil.
  Value spare_gaussian;
};

// SplitMix64, with a state for each thread; zero until seeded.
constinit thread_local uint64_t unseeded_state = 0;

KILN_INLINE uint64_t NextUnseededBits(const char* operation) {
  TouchOutsideWorld(operation);
  if (unseeded_state == 0) unseeded_state = Entropy(operation);
  uint64_t bits = unseeded_state += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

// Advances the generator, which threads may share, and returns its leading `count` bits.
int64_t NextBits(Value self, int count) {
  if (self.Is(kSecureRandomType))
    return static_cast<int32_t>(Entropy("SecureRandom") >> (64 - count));
  if (self.Is(kThreadLocalRandomType))
    return static_cast<int32_t>(NextUnseededBits("ThreadLocalRandom") >> (64 - count));
  uint64_t* state = &Expect<Random>(self, kRandomType)->state;
  uint64_t current = __atomic_load_n(state, __ATOMIC_RELAXED);
  uint64_t next = 0;
  do {
    next = (current * kMultiplier + kIncrement) & kStateMask;
  } while (!__atomic_compare_exchange_n(state, &current, next, true, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED));
  return static_cast<int32_t>(next >> (48 - count));
}

void CheckRange(bool is_valid) {
  if (!is_valid) ThrowNew(kIllegalArgumentExceptionType, "bound must be greater than origin");
}

// Draws until a number falls evenly in the range, for ints and for longs.
template <typename Unsigned>
int64_t DrawBetween(Value self, int64_t (*draw)(Value), int64_t origin, int64_t bound) {
  CheckRange(origin < bound);
  constexpr Unsigned kSignBit = ~(~Unsigned{0} >> 1);
  const Unsigned size = WrappingSubtractLong(bound, origin);
  for (;;) {
    const int64_t drawn = draw(self);
    const Unsigned bits = drawn;
    if ((size & (size - 1)) == 0) return WrappingAddLong(origin, bits & (size - 1));
    if (size >= kSignBit) {
      if (drawn >= origin && drawn < bound) return drawn;
    } else if (const Unsigned offset = (bits >> 1) % size;
               (bits >> 1) - offset + (size - 1) < kSignBit) {
      return origin + static_cast<int64_t>(offset);
    }
  }
}

}  // namespace

double MathRandom() { return static_cast<double>(NextUnseededBits("Math/random") >> 11) * 0x1p-53; }

Value NewSecureRandom() { return New<Random>(kSecureRandomType); }
Value CurrentThreadLocalRandom() { return New<Random>(kThreadLocalRandomType); }

void RandomSetSeed(Value self, int64_t seed) {
  __atomic_store_n(&self.As<Random>()->state, (seed ^ kMultiplier) & kStateMask, __ATOMIC_RELAXED);
  self.As<Random>()->spare_gaussian = kNil;
}

Value NewSeededRandom(int64_t seed) {
  const Value random = New<Random>(kRandomType);
  RandomSetSeed(random, seed);
  return random;
}

Value NewRandom() { return NewSeededRandom(Entropy("java.util.Random")); }

int64_t RandomNextInt(Value self) { return NextBits(self, 32); }
bool RandomNextBoolean(Value self) { return NextBits(self, 1) != 0; }
double RandomNextFloat(Value self) { return static_cast<double>(NextBits(self, 24)) * 0x1p-24; }

int64_t RandomNextIntBelow(Value self, int64_t bound) {
  if (bound <= 0) ThrowNew(kIllegalArgumentExceptionType, "bound must be positive");
  if ((bound & (bound - 1)) == 0) return bound * NextBits(self, 31) >> 31;
  for (;;) {
    const int64_t bits = NextBits(self, 31);
    if (bits - bits % bound + (bound - 1) <= INT32_MAX) return bits % bound;
  }
}

int64_t RandomNextIntBetween(Value self, int64_t origin, int64_t bound) {
  return DrawBetween<uint32_t>(self, RandomNextInt, origin, bound);
}

int64_t RandomNextLong(Value self) {
  const int64_t high = NextBits(self, 32);
  return WrappingAddLong(high << 32, NextBits(self, 32));
}

int64_t RandomNextLongBetween(Value self, int64_t origin, int64_t bound) {
  return DrawBetween<uint64_t>(self, RandomNextLong, origin, bound);
}

int64_t RandomNextLongBelow(Value self, int64_t bound) {
  return RandomNextLongBetween(self, 0, bound);
}

double RandomNextDouble(Value self) {
  const int64_t high = NextBits(self, 26);
  return static_cast<double>((high << 27) + NextBits(self, 27)) * 0x1p-53;
}

double RandomNextDoubleBetween(Value self, double origin, double bound) {
  CheckRange(origin < bound && std::isfinite(origin) && std::isfinite(bound));
  // Halving keeps the widest ranges finite, and changes no other result.
  const double scale = std::isfinite(bound - origin) ? 1 : 2;
  const double drawn =
      (RandomNextDouble(self) * (bound / scale - origin / scale) + origin / scale) * scale;
  return drawn < bound ? drawn : std::nextafter(bound, origin);
}

double RandomNextDoubleBelow(Value self, double bound) {
  return RandomNextDoubleBetween(self, 0, bound);
}

double RandomNextFloatBetween(Value self, double origin, double bound) {
  CheckRange(origin < bound && std::isfinite(origin) && std::isfinite(bound));
  const auto low = static_cast<float>(origin);
  const auto high = static_cast<float>(bound);
  const float scale = std::isfinite(high - low) ? 1 : 2;
  const float drawn =
      (static_cast<float>(RandomNextFloat(self)) * (high / scale - low / scale) + low / scale) *
      scale;
  return drawn < high ? drawn : std::nextafter(high, low);
}

double RandomNextFloatBelow(Value self, double bound) {
  return RandomNextFloatBetween(self, 0, bound);
}

// The polar method.
double RandomNextGaussian(Value self) {
  Value& spare = self.As<Random>()->spare_gaussian;
  if (const Value ready = std::exchange(spare, kNil); !ready.IsNil()) return ready.AsDouble();
  for (;;) {
    const double x = 2 * RandomNextDouble(self) - 1;
    const double y = 2 * RandomNextDouble(self) - 1;
    const double square = x * x + y * y;
    if (square >= 1 || square == 0) continue;
    const double factor = std::sqrt(-2 * std::log(square) / square);
    spare = BoxDouble(y * factor);
    return x * factor;
  }
}

void RandomNextBytes(Value self, Value bytes) {
  int64_t word = 0;
  for (int64_t i = 0; i < ByteArrayLength(bytes); ++i) {
    word = i % 4 == 0 ? RandomNextInt(self) : word >> 8;
    ByteArraySet(bytes, i, word);
  }
}

constinit const Type kRandomType{.name = "java.util.Random", .interfaces = kSerializable};
constinit const Type kThreadLocalRandomType{.name = "java.util.concurrent.ThreadLocalRandom",
                                            .superclass = &kRandomType,
                                            .interfaces = kSerializable};
constinit const Type kSecureRandomType{
    .name = "java.security.SecureRandom", .superclass = &kRandomType, .interfaces = kSerializable};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("new()", NewRandom),
    KILN_MEMBER("new(long)", NewSeededRandom),
    KILN_MEMBER("void setSeed(long)", RandomSetSeed),
    KILN_MEMBER("int nextInt()", RandomNextInt),
    KILN_MEMBER("int nextInt(int)", RandomNextIntBelow),
    KILN_MEMBER("int nextInt(int, int)", RandomNextIntBetween),
    KILN_MEMBER("long nextLong()", RandomNextLong),
    KILN_MEMBER("long nextLong(long)", RandomNextLongBelow),
    KILN_MEMBER("long nextLong(long, long)", RandomNextLongBetween),
    KILN_MEMBER("double nextDouble()", RandomNextDouble),
    KILN_MEMBER("double nextDouble(double)", RandomNextDoubleBelow),
    KILN_MEMBER("double nextDouble(double, double)", RandomNextDoubleBetween),
    KILN_MEMBER("float nextFloat()", RandomNextFloat),
    KILN_MEMBER("float nextFloat(float)", RandomNextFloatBelow),
    KILN_MEMBER("float nextFloat(float, float)", RandomNextFloatBetween),
    KILN_MEMBER("double nextGaussian()", RandomNextGaussian),
    KILN_MEMBER("boolean nextBoolean()", RandomNextBoolean),
    KILN_MEMBER("void nextBytes(byte[])", RandomNextBytes),
};

constexpr Member kThreadLocalMembers[] = {
    KILN_MEMBER("static ThreadLocalRandom current()", CurrentThreadLocalRandom)};
constexpr Member kSecureMembers[] = {KILN_MEMBER("new()", NewSecureRandom)};

constexpr HostClass kClasses[] = {KILN_CLASS(kRandomType, kMembers),
                                  KILN_CLASS(kThreadLocalRandomType, kThreadLocalMembers),
                                  KILN_CLASS(kSecureRandomType, kSecureMembers)};

}  // namespace

KILN_MODULE(Random, kClasses);

}  // namespace kiln
