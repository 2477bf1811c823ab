// Rewrites a java.util.regex pattern as a PCRE2 pattern that means the same.
#pragma once

#include <string>
#include <vector>

#include "runtime/java/util/regex/engine.h"
#include "runtime/java/util/regex/scanner.h"

namespace kiln::regex {

struct Translation {
  std::string pattern;                   // ASCII, to be compiled with PCRE2's default options
  std::vector<std::string> group_names;  // from group 1 on; "" for a group without a name
  int final_flags;                       // those in force at the end, which Pattern.flags reports
  Traits traits;
};

// Throws PatternSyntaxException.
Translation Translate(Value source, int flags, Stepping stepping);

}  // namespace kiln::regex
