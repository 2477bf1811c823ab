// Gathering all the mistakes of one build into one report.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "transpiler/diagnostics/diagnostic.h"

namespace kiln {

// As a CompileError, it is the first of them.
struct CompileErrors : CompileError {
  std::string report;
};

class Mistakes {
 public:
  // An error that it has already is dropped. Those with one `cause` make one mistake, which is
  // shown at its first place, and lists the others.
  void Add(const CompileError& error, const std::string& cause = {});
  bool empty() const { return errors_.empty(); }

  // In source order, and with their count if there are several.
  std::string Render() const;
  // Throws CompileErrors unless it is empty. The report begins with the rendered `warnings`.
  void ThrowIfAny(const std::vector<std::string>& warnings = {}) const;

 private:
  struct Entry {
    CompileError error;
    std::string cause;
  };
  // By file, line, column and message.
  std::map<std::tuple<std::string, int, int, std::string>, Entry> errors_;
};

}  // namespace kiln
