// The world as code sees it at build time: what the target declares, and seeded random values.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "transpiler/tree/source_form.h"

namespace kiln {

using EnvironmentVariables = std::vector<std::string>;  // each as NAME=VALUE

struct BuildSettings {
  EnvironmentVariables environment;
  std::string architecture;  // the target's os.arch, or empty if that is the transpiler's own
};

// From now until the process ends, code sees these settings in place of the build machine.
void EnterBuildWorld(const BuildSettings& settings, const std::string& label);

// While it lives, code sees the environment with which a dependency was built.
class UsingEnvironment {
 public:
  // The dependency's macro calls must expand as they did then. Its forms run for the sake of this
  // target's macros, so there this target's own variables come first.
  enum class For : uint8_t { kExpanding, kRunning };

  UsingEnvironment(const EnvironmentVariables& variables, For purpose);
  UsingEnvironment(const UsingEnvironment&) = delete;
  UsingEnvironment& operator=(const UsingEnvironment&) = delete;
  ~UsingEnvironment();

 private:
  Value outer_;
};

// How often code has been given an answer that would be another at run time.
uint64_t CountOfWorldReads();

// Tells a form from every other form of every target. `salt` is its namespace's, from LoadNotes.
uint64_t SeedOf(const SourceForm& source, const std::string& salt);

// The first of a million gensym ids that no other seed has. A form's own thousand are too few for
// macros and running code, which may also rely on a name being the only one in the program.
int64_t FirstWideId(uint64_t seed);
// Moves the gensyms of the form that is being analyzed to those ids, unless they are there.
void WidenGensyms(uint64_t seed);

// While it lives, random values come from a series that depends only on the seed.
class UsingSeed {
 public:
  // `outlives_form` is for running a form, whose vars keep what it makes.
  explicit UsingSeed(uint64_t seed, bool outlives_form = false);
  UsingSeed(const UsingSeed&) = delete;
  UsingSeed& operator=(const UsingSeed&) = delete;
  ~UsingSeed();

 private:
  friend class BuildWorld;

  UsingSeed* outer_;
  uint64_t origin_;
  int64_t clock_readings_ = 0;
  uint64_t random_state_;
  uint64_t identity_state_;  // apart, so that hashing an object changes no random value
  bool outlives_form_;
};

}  // namespace kiln
