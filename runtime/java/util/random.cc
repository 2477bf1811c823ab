// java.util.Random and SplittableRandom, which give the JVM's sequence for a seed, and Math.random.
#include "runtime/java/util/random.h"

#include <algorithm>
#include <cmath>

#include "runtime/core/collections/array.h"
#include "runtime/core/declared_world.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/own_method.h"
#include "runtime/java/lang/strict_math/strict_math.h"
#include "runtime/java/util/entropy.h"

namespace kiln {
extern const Type kThreadLocalRandomType, kSecureRandomType, kSplittableRandomType;

namespace {

constexpr uint64_t kMultiplier = 0x5DEECE66D;
constexpr uint64_t kIncrement = 11;
constexpr uint64_t kStateMask = (uint64_t{1} << 48) - 1;

struct Random : Extensible {
  uint64_t state;
  // Gaussians come in pairs. This is the second of one, as a Double, or nil.
  Value spare_gaussian;
};

// SplitMix64 adds an odd number, its gamma, to its state, and scrambles the sum.
constexpr uint64_t kGoldenGamma = 0x9E3779B97F4A7C15;

KILN_INLINE uint64_t Scramble(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

struct Splittable : Object {
  uint64_t state;
  uint64_t gamma;
};

Value MakeSplittable(uint64_t state, uint64_t gamma) {
  auto* random = New<Splittable>(kSplittableRandomType);
  random->state = state;
  random->gamma = gamma;
  return random;
}

uint64_t NextState(Value self) {
  return self.As<Splittable>()->state += self.As<Splittable>()->gamma;
}

// SplitMix64, with a state for each thread; zero until seeded.
constinit thread_local uint64_t unseeded_state = 0;

KILN_INLINE uint64_t NextUnseededBits(const char* operation) {
  if (KILN_UNLIKELY(declared_world != nullptr)) return declared_world->RandomBits();
  if (unseeded_state == 0) unseeded_state = Entropy(operation);
  return Scramble(unseeded_state += kGoldenGamma);
}

uint64_t FreshSeed(const char* operation) {
  return declared_world != nullptr ? declared_world->GeneratorSeed() : Entropy(operation);
}

// Advances the generator, which threads may share, and returns its leading `count` bits.
KILN_INLINE int64_t NextSeededBits(Value self, int64_t count) {
  uint64_t* state = &self.As<Random>()->state;
  uint64_t current = __atomic_load_n(state, __ATOMIC_RELAXED);
  uint64_t next = 0;
  do {
    next = (current * kMultiplier + kIncrement) & kStateMask;
  } while (!__atomic_compare_exchange_n(state, &current, next, true, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED));
  return static_cast<int32_t>(next >> ((48 - count) & 63));
}

// A subclass of SecureRandom supplies its bits by `nextBytes`.
int64_t NextSecureBits(Value self, int64_t count) {
  if (!IsSubclassInstance(self) || FindOwnMethod(self, KILN_KEYWORD("nextBytes"), 2).IsNil()) {
    return static_cast<int32_t>(Entropy("SecureRandom") >> ((64 - count) & 63));
  }
  const int64_t size = (std::clamp<int64_t>(count, 0, 32) + 7) / 8;
  const Value bytes = NewArray(kByteArrayType, size);
  RandomNextBytes(self, bytes);
  uint32_t bits = 0;
  for (int64_t i = 0; i < size; ++i)
    bits = bits << 8 | static_cast<uint8_t>(ByteArrayGet(bytes, i));
  return static_cast<int32_t>(bits >> ((8 * size - count) & 31));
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

// Stretches a fraction to a range of floats or of doubles.
template <typename Real>
double DrawRealBetween(Value self, double (*draw)(Value), Real origin, Real bound) {
  CheckRange(origin < bound && std::isfinite(origin) && std::isfinite(bound));
  // Halving keeps the widest ranges finite, and changes no other result.
  const Real scale = std::isfinite(bound - origin) ? 1 : 2;
  const Real drawn =
      (static_cast<Real>(draw(self)) * (bound / scale - origin / scale) + origin / scale) * scale;
  return drawn < bound ? drawn : std::nextafter(bound, origin);
}

// Each draw gives `width` bytes, the lowest first.
void DrawBytes(Value self, int64_t (*draw)(Value), int width, Value bytes) {
  int64_t word = 0;
  for (int64_t i = 0; i < ByteArrayLength(bytes); ++i) {
    word = i % width == 0 ? draw(self) : word >> 8;
    ByteArraySet(bytes, i, word);
  }
}

}  // namespace

int64_t RandomNextBits(Value self, int64_t count) {
  if (self.Is(kRandomType)) return NextSeededBits(self, count);
  if (self.Is(kThreadLocalRandomType)) {
    return static_cast<int32_t>(NextUnseededBits("ThreadLocalRandom") >> ((64 - count) & 63));
  }
  CheckReceiver(self, kRandomType);
  KILN_PREFER_OWN(UncheckedToInt, "next", BoxInt(count));
  return IsBuiltOn(self, kSecureRandomType) ? NextSecureBits(self, count)
                                            : NextSeededBits(self, count);
}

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

Value NewRandom() { return NewSeededRandom(FreshSeed("java.util.Random")); }

int64_t RandomNextInt(Value self) {
  KILN_PREFER_OWN(UncheckedToInt, "nextInt");
  return RandomNextBits(self, 32);
}
bool RandomNextBoolean(Value self) { return RandomNextBits(self, 1) != 0; }
double RandomNextFloat(Value self) {
  KILN_PREFER_OWN(UncheckedToFloat, "nextFloat");
  return static_cast<double>(RandomNextBits(self, 24)) * 0x1p-24;
}

int64_t RandomNextIntBelow(Value self, int64_t bound) {
  if (self.IsNil()) ThrowWrongType(self, kRandomType);
  KILN_PREFER_OWN(UncheckedToInt, "nextInt", BoxInt(bound));
  if (bound <= 0) ThrowNew(kIllegalArgumentExceptionType, "bound must be positive");
  if ((bound & (bound - 1)) == 0) return bound * RandomNextBits(self, 31) >> 31;
  for (;;) {
    const int64_t bits = RandomNextBits(self, 31);
    if (bits - bits % bound + (bound - 1) <= INT32_MAX) return bits % bound;
  }
}

int64_t RandomNextLong(Value self) {
  KILN_PREFER_OWN(UncheckedToLong, "nextLong");
  const int64_t high = RandomNextBits(self, 32);
  return WrappingAddLong(high << 32, RandomNextBits(self, 32));
}

double RandomNextDouble(Value self) {
  KILN_PREFER_OWN(ToDouble, "nextDouble");
  const int64_t high = RandomNextBits(self, 26);
  return static_cast<double>((high << 27) + RandomNextBits(self, 27)) * 0x1p-53;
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
    const double factor = std::sqrt(-2 * StrictLog(square) / square);
    spare = BoxDouble(y * factor);
    return x * factor;
  }
}

void RandomNextBytes(Value self, Value bytes) {
  if (self.IsNil()) ThrowWrongType(self, kRandomType);
  KILN_PREFER_OWN(IgnoreResult, "nextBytes", bytes);
  DrawBytes(self, RandomNextInt, 4, bytes);
}

Value NewSeededSplittable(int64_t seed) { return MakeSplittable(seed, kGoldenGamma); }
Value NewSplittable() { return NewSeededSplittable(FreshSeed("SplittableRandom")); }
int64_t SplittableNextLong(Value self) { return Scramble(NextState(self)); }

int64_t SplittableNextInt(Value self) {
  uint64_t bits = NextState(self);
  bits = (bits ^ bits >> 33) * 0x62A9D9ED799705F5;
  return static_cast<int32_t>((bits ^ bits >> 28) * 0xCB24D0A5C88C35B3 >> 32);
}

bool SplittableNextBoolean(Value self) { return SplittableNextInt(self) < 0; }
double SplittableNextFloat(Value self) {
  return (static_cast<uint32_t>(SplittableNextInt(self)) >> 8) * 0x1p-24;
}
double SplittableNextDouble(Value self) {
  return static_cast<double>(Scramble(NextState(self)) >> 11) * 0x1p-53;
}
void SplittableNextBytes(Value self, Value bytes) { DrawBytes(self, SplittableNextLong, 8, bytes); }

Value SplittableSplit(Value self) {
  const uint64_t state = SplittableNextLong(self);
  uint64_t gamma = NextState(self);
  gamma = (gamma ^ gamma >> 33) * 0xFF51AFD7ED558CCD;
  gamma = (gamma ^ gamma >> 33) * 0xC4CEB9FE1A85EC53;
  gamma = (gamma ^ gamma >> 33) | 1;
  // A gamma whose bits seldom alternate would give a poor sequence.
  if (__builtin_popcountll(gamma ^ gamma >> 1) < 24) gamma ^= 0xAAAAAAAAAAAAAAAA;
  return MakeSplittable(state, gamma);
}

// The draws from a range, which every generator makes alike from its plain draws.
#define KILN_RANGE(Class, Kind, Number, Draw)                                  \
  Number Class##Next##Kind##Between(Value self, Number origin, Number bound) { \
    return Draw(self, Class##Next##Kind, origin, bound);                       \
  }
#define KILN_RANGE_AND_BOUND(Class, Kind, Number, Draw)       \
  KILN_RANGE(Class, Kind, Number, Draw)                       \
  Number Class##Next##Kind##Below(Value self, Number bound) { \
    return Class##Next##Kind##Between(self, 0, bound);        \
  }
KILN_RANGE(Random, Int, int64_t, DrawBetween<uint32_t>)
KILN_RANGE_AND_BOUND(Random, Long, int64_t, DrawBetween<uint64_t>)
KILN_RANGE_AND_BOUND(Random, Float, double, DrawRealBetween<float>)
KILN_RANGE_AND_BOUND(Random, Double, double, DrawRealBetween<double>)
KILN_RANGE_AND_BOUND(Splittable, Int, int64_t, DrawBetween<uint32_t>)
KILN_RANGE_AND_BOUND(Splittable, Long, int64_t, DrawBetween<uint64_t>)
KILN_RANGE_AND_BOUND(Splittable, Float, double, DrawRealBetween<float>)
KILN_RANGE_AND_BOUND(Splittable, Double, double, DrawRealBetween<double>)
#undef KILN_RANGE_AND_BOUND
#undef KILN_RANGE

constinit const Type kSplittableRandomType = JvmClass({.name = "java.util.SplittableRandom"});
constinit const Type kRandomType = JvmClass({.name = "java.util.Random", .is_extensible = true});
constinit const Type kThreadLocalRandomType =
    JvmClass({.name = "java.util.concurrent.ThreadLocalRandom"});
constinit const Type kSecureRandomType =
    JvmClass({.name = "java.security.SecureRandom", .is_extensible = true});

namespace {

#define KILN_DRAWS(Class, Kind, type)                                         \
  KILN_MEMBER(type " next" #Kind "()", Class##Next##Kind),                    \
      KILN_MEMBER(type " next" #Kind "(" type ")", Class##Next##Kind##Below), \
      KILN_MEMBER(type " next" #Kind "(" type ", " type ")", Class##Next##Kind##Between)
#define KILN_GENERATOR(Class)                                                 \
  KILN_DRAWS(Class, Int, "int"), KILN_DRAWS(Class, Long, "long"),             \
      KILN_DRAWS(Class, Double, "double"), KILN_DRAWS(Class, Float, "float"), \
      KILN_MEMBER("boolean nextBoolean()", Class##NextBoolean),               \
      KILN_MEMBER("void nextBytes(byte[])", Class##NextBytes)

constexpr Member kMembers[] = {
    KILN_MEMBER("new()", NewRandom),
    KILN_MEMBER("new(long)", NewSeededRandom),
    KILN_MEMBER("int next(int)", RandomNextBits),
    KILN_MEMBER("void setSeed(long)", RandomSetSeed),
    KILN_MEMBER("double nextGaussian()", RandomNextGaussian),
    KILN_GENERATOR(Random),
};

constexpr Member kSplittableMembers[] = {
    KILN_MEMBER("new()", NewSplittable),
    KILN_MEMBER("new(long)", NewSeededSplittable),
    KILN_MEMBER("SplittableRandom split()", SplittableSplit),
    KILN_GENERATOR(Splittable),
};
#undef KILN_GENERATOR
#undef KILN_DRAWS

constexpr Member kThreadLocalMembers[] = {
    KILN_MEMBER("static ThreadLocalRandom current()", CurrentThreadLocalRandom)};
constexpr Member kSecureMembers[] = {KILN_MEMBER("new()", NewSecureRandom)};

constexpr HostClass kClasses[] = {KILN_CLASS(kRandomType, kMembers),
                                  KILN_CLASS(kSplittableRandomType, kSplittableMembers),
                                  KILN_CLASS(kThreadLocalRandomType, kThreadLocalMembers),
                                  KILN_CLASS(kSecureRandomType, kSecureMembers)};

}  // namespace

KILN_MODULE(Random, kClasses);

}  // namespace kiln
