// Translates the parts of a pattern that match exactly one character. Each result is one PCRE2
// atom, so a quantifier may follow it.
#pragma once

#include <string>

#include "runtime/java/util/regex/scanner.h"

namespace kiln::regex {

std::string TranslateLiteral(const Scanner& scanner, char32_t point);
// Reads what follows a '['.
std::string TranslateClass(Scanner& scanner);
// Reads what follows a backslash: a character, or a set such as \d or \p{Lu}.
std::string TranslateCharacterEscape(Scanner& scanner);
// What \w means under the scanner's flags.
std::string WordCharacter(const Scanner& scanner);

// The inside of a PCRE2 class for the name in \p{...}. It begins with '^' if it is a complement.
std::string PropertyItems(const Scanner& scanner, std::string_view name);

}  // namespace kiln::regex
