// Munging and demunging names.
#include "runtime/core/text/munge.h"

#include <algorithm>

namespace kiln {
namespace {

struct Spelling {
  char character;
  const char* munged;
};

// The hyphen is last, since its spelling begins every other.
constexpr Spelling kSpellings[] = {
    {'!', "_BANG_"},      {'"', "_DOUBLEQUOTE_"},  {'#', "_SHARP_"}, {'%', "_PERCENT_"},
    {'&', "_AMPERSAND_"}, {'\'', "_SINGLEQUOTE_"}, {'*', "_STAR_"},  {'+', "_PLUS_"},
    {'/', "_SLASH_"},     {':', "_COLON_"},        {'<', "_LT_"},    {'=', "_EQ_"},
    {'>', "_GT_"},        {'?', "_QMARK_"},        {'@', "_CIRCA_"}, {'[', "_LBRACK_"},
    {'\\', "_BSLASH_"},   {']', "_RBRACK_"},       {'^', "_CARET_"}, {'{', "_LBRACE_"},
    {'|', "_BAR_"},       {'}', "_RBRACE_"},       {'~', "_TILDE_"}, {'-', "_"},
};

}  // namespace

const char* MungedSpelling(char character) {
  for (const Spelling& spelling : kSpellings) {
    if (spelling.character == character) return spelling.munged;
  }
  return nullptr;
}

std::string Munge(std::string_view name) {
  std::string munged;
  for (const char character : name) {
    if (const char* spelling = MungedSpelling(character)) {
      munged += spelling;
    } else {
      munged += character;
    }
  }
  return munged;
}

std::string Demunge(std::string_view munged) {
  std::string name;
  while (!munged.empty()) {
    const Spelling* spelling =
        std::find_if(std::begin(kSpellings), std::end(kSpellings),
                     [&](const Spelling& each) { return munged.starts_with(each.munged); });
    if (spelling != std::end(kSpellings)) {
      name += spelling->character;
      munged.remove_prefix(std::string_view(spelling->munged).size());
    } else {
      name += munged[0] == '$' ? '/' : munged[0];
      munged.remove_prefix(1);
    }
  }
  return name;
}

}  // namespace kiln
