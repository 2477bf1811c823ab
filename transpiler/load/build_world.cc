// A build has one thread, so nothing here is locked.
#include "transpiler/load/build_world.h"

#include <charconv>
#include <optional>
#include <unordered_map>
#include <utility>

#include "runtime/core/collections/operations.h"
#include "runtime/core/declared_world.h"
#include "runtime/core/equality.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/state/namespace.h"
#include "runtime/core/state/var.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/load/clock_twin.h"
#include "transpiler/tree/forms.h"

namespace kiln {
namespace {

constexpr int64_t kWideIdsPerSeed = 1'000'000;
// All wide ids have 16 digits, so names that differ only in them sort in the order of their making.
constexpr int64_t kFirstWideId = 1'000'000'000'000'000;
constexpr uint64_t kWideRanges = 8'000'000'000;
constexpr int64_t kNanosPerReading = 1000;

constinit UsingSeed* current_seed = nullptr;
constinit uint64_t world_reads = 0;
// Maps of strings.
constinit Value target_environment;
constinit Value current_environment;

Value MapOf(const EnvironmentVariables& variables) {
  Value map = NewHashMap({});
  for (const std::string& variable : variables) {
    const size_t equals = variable.find('=');
    map = Assoc(map, NewString(variable.substr(0, equals)), NewString(variable.substr(equals + 1)));
  }
  return map;
}

// SplitMix64.
uint64_t NextBits(uint64_t& state) {
  uint64_t bits = state += 0x9E37'79B9'7F4A'7C15;
  bits = (bits ^ bits >> 30) * 0xBF58'476D'1CE4'E5B9;
  bits = (bits ^ bits >> 27) * 0x94D0'49BB'1331'11EB;
  return bits ^ bits >> 31;
}

uint64_t Mixed(uint64_t state, std::string_view text) {
  for (const unsigned char letter : text) {
    state ^= letter;
    state = NextBits(state);
  }
  return NextBits(state);
}

}  // namespace

class BuildWorld final : public DeclaredWorld {
 public:
  void Declare(const BuildSettings& settings, const std::string& label) {
    current_environment = target_environment = MapOf(settings.environment);
    architecture_ = settings.architecture;
    label_ = label;
  }

  Value Environment() override {
    ++world_reads;
    return current_environment;
  }

  // "?" is the JVM's answer for a user of whom it knows nothing.
  Value MachineProperties() override {
    const auto declared = [&](const char* name) {
      return GetOr(target_environment, NewString(name), NewString("?"));
    };
    const Value properties = NewHashMap(
        {{NewString("user.name"), declared("USER"), NewString("user.home"), declared("HOME"),
          NewString("user.dir"), NewString("/"), NewString("os.version"), NewString("0")}});
    if (architecture_.empty()) return properties;
    return Assoc(properties, NewString("os.arch"), NewString(architecture_));
  }

  void NoteUseOfProperty() override { ++world_reads; }

  // A made-up date would end up in the program as if it were true, so the target must give one.
  int64_t EpochSeconds() override {
    const std::string text = StrText(Get(Environment(), NewString("SOURCE_DATE_EPOCH")));
    const char* end = text.data() + text.size();
    uint32_t seconds = 0;
    if (const auto [rest, error] = std::from_chars(text.data(), end, seconds);
        error != std::errc() || rest != end) {
      throw NotAtBuildTime{
          "it reads the clock, and the target's `build_env` does not set SOURCE_DATE_EPOCH to the "
          "seconds since 1970"};
    }
    return seconds;
  }

  int64_t MillisForJava() override {
    const bool is_declared = Contains(Environment(), NewString("SOURCE_DATE_EPOCH"));
    const std::optional<int64_t> made_up = is_declared ? std::nullopt : MadeUpMillis();
    return made_up ? *made_up : EpochSeconds() * 1000;
  }

  // Its origin is arbitrary on the JVM too. It never goes back within one top-level form.
  int64_t NanoTime() override {
    UsingSeed& seed = Seed();
    ++world_reads;
    return FirstWideId(seed.origin_) + ++seed.clock_readings_ * kNanosPerReading;
  }

  uint64_t RandomBits() override {
    ++world_reads;
    return NextBits(Seed().random_state_);
  }

  // A library may keep one generator for its macros, and each target that uses them makes that
  // anew.
  uint64_t GeneratorSeed() override {
    return Seed().outlives_form_ ? Mixed(RandomBits(), label_) : RandomBits();
  }

  int64_t IdentityHashOf(Value object) override {
    ++world_reads;
    const auto [entry, is_new] = identities_.try_emplace(object.object);
    if (!is_new) return entry->second;
    hashed_.push_back(object);  // so that no later object takes its address
    const std::optional<std::string> name = LastingName(object);
    const uint64_t bits = name ? Mixed(0, *name) : NextBits(Seed().identity_state_);
    return entry->second = static_cast<int32_t>(bits & INT32_MAX);
  }

 private:
  // The hash of what all forms share must not depend on which asks first.
  static std::optional<std::string> LastingName(Value object) {
    if (object.Is(kClassType)) return AsClass(object)->name;
    if (object.Is(kVarType) && !object.As<Var>()->ns_name.IsNil()) return StrText(object);
    if (object.Is(kNamespaceType) || IsKeyword(object)) return StrText(object);
    return std::nullopt;
  }

  UsingSeed& Seed() { return *current_seed; }

  UsingSeed outside_any_form_{0};
  std::string architecture_;
  std::string label_;
  std::unordered_map<const Object*, int32_t> identities_;
  GcVector<Value> hashed_;
};

void EnterBuildWorld(const BuildSettings& settings, const std::string& label) {
  static auto* const world = new (AllocateRoot(sizeof(BuildWorld))) BuildWorld;
  world->Declare(settings, label);
  declared_world = world;
}

UsingEnvironment::UsingEnvironment(const EnvironmentVariables& variables, For purpose)
    : outer_(std::exchange(current_environment, MapOf(variables))) {
  if (purpose == For::kRunning) current_environment = Conj(current_environment, target_environment);
}

UsingEnvironment::~UsingEnvironment() { current_environment = outer_; }

uint64_t CountOfWorldReads() { return world_reads; }

uint64_t SeedOf(const SourceForm& source, const std::string& salt) {
  return Mixed(Mixed(source.first_id, salt), StrText(source.file->name));
}

int64_t FirstWideId(uint64_t seed) {
  return kFirstWideId + static_cast<int64_t>(NextBits(seed) % kWideRanges) * kWideIdsPerSeed;
}

void WidenGensyms(uint64_t seed) {
  const int64_t next = ResetGensymIds(FirstWideId(seed));
  if (next >= kFirstWideId) ResetGensymIds(next);
}

UsingSeed::UsingSeed(uint64_t seed, bool outlives_form)
    : outer_(std::exchange(current_seed, this)),
      origin_(Mixed(seed, "clock")),
      random_state_(Mixed(seed, "random")),
      identity_state_(Mixed(seed, "identity")),
      outlives_form_(outlives_form) {}

UsingSeed::~UsingSeed() { current_seed = outer_; }

}  // namespace kiln
