// A profile as it is read from its file.
#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace kiln::profile {

struct Target {
  uint64_t call;  // which of the function's indirect calls
  uint64_t count;
  std::string name;
};

struct FunctionCounts {
  uint64_t outline;  // a digest of the code that was counted. Only `entries` outlasts a change.
  uint64_t entries;
  std::vector<uint64_t> inner;  // of its branches and its indirect calls
  std::vector<Target> targets;
};

// It has only what ran.
struct Profile {
  std::map<std::string, FunctionCounts> functions;
  // The calls made on each line of Clojure, by the end of its path, as in `my/app.clj:12`.
  std::map<std::string, uint64_t, std::less<>> lines;
};

// Its message names the file and the cause, and says what to do.
struct Unreadable : std::runtime_error {
  using runtime_error::runtime_error;
};

Profile ReadProfile(const std::string& path);

}  // namespace kiln::profile
