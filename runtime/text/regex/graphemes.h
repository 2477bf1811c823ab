// Extended grapheme clusters. PCRE2's own \X joins any two emoji, and knows no Indic conjuncts.
#pragma once

#include <string>

namespace kiln::regex {

// A pattern, in the JVM's syntax, for one cluster.
std::string GraphemePattern();

}  // namespace kiln::regex
