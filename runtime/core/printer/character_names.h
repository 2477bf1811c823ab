// The spellings of characters that the reader and the printer must agree on.
#pragma once

#include <string_view>

namespace kiln {

struct CharacterName {
  char16_t unit;
  std::string_view name;
};
inline constexpr CharacterName kCharacterNames[] = {
    {'\n', "newline"}, {' ', "space"},      {'\t', "tab"},
    {'\r', "return"},  {'\b', "backspace"}, {'\f', "formfeed"},
};

// Within a string, a backslash and `letter` stand for `unit`.
struct StringEscape {
  char16_t unit;
  char16_t letter;
};
inline constexpr StringEscape kStringEscapes[] = {
    {'"', '"'}, {'\\', '\\'}, {'\n', 'n'}, {'\t', 't'}, {'\r', 'r'}, {'\b', 'b'}, {'\f', 'f'},
};

}  // namespace kiln
