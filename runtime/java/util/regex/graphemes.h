// Extended grapheme clusters. PCRE2's own \X knows no Indic conjuncts, and unlike the JVM's it
// joins marks to unassigned characters, and pairs a flag's letters from before the match.
#pragma once

#include <string>

namespace kiln::regex {

// A pattern, in the JVM's syntax, for one cluster.
std::string GraphemePattern();

}  // namespace kiln::regex
