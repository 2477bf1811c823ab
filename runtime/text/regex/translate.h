// Rewrites a java.util.regex pattern as a PCRE2 pattern that means the same.
#pragma once

#include <string>
#include <vector>

#include "runtime/text/regex/region.h"
#include "runtime/text/regex/scanner.h"

namespace kiln::regex {

struct Translation {
  std::string pattern;                   // ASCII, to be compiled with PCRE2's default options
  std::vector<std::string> group_names;  // from group 1 on; "" for a group without a name
  int final_flags;                       // those in force at the end, which Pattern.flags reports
  bool needs_code_points;                // PCRE2 folds case beyond ASCII only when it steps so
};

// The PCRE2 syntax for a checkpoint.
std::string Callout(Checkpoint checkpoint);

// Throws PatternSyntaxException.
Translation Translate(Value source, int flags, Stepping stepping);

}  // namespace kiln::regex
