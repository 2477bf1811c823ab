// The rules of Unicode's annex 29.
#include "runtime/java/util/regex/graphemes.h"

namespace kiln::regex {

std::string GraphemePattern() {
  const std::string joiner = R"(\u200d)";
  const std::string extend =
      R"(\p{Mn}\p{Me}\u200c\uff9e\uff9f\x{1f3fb}-\x{1f3ff}\x{e0020}-\x{e007f})" + joiner;
  const std::string spacing_mark =
      R"(\u0e33\u0eb3[\p{Mc}&&[^\u102b\u102c\u1038\u1062-\u1064\u1067-\u106d\u1083\u1087-\u108c)"
      R"(\u108f\u109a-\u109c\u1a61\u1a63\u1a64\uaa7b\uaa7d]])";
  const std::string tail = "[" + extend + spacing_mark + "]*+";
  const std::string prepend =
      R"(\u0600-\u0605\u06dd\u070f\u0890\u0891\u08e2\u0d4e\x{110bd}\x{110cd}\x{111c2}\x{111c3})"
      R"(\x{113d1}\x{1193f}\x{11941}\x{11a3a}\x{11a84}-\x{11a89}\x{11d46}\x{11f02})";
  const std::string picture = R"(\p{IsExtended_Pictographic})";
  // The JVM spares U+0378, which Unicode's own tests use for an ordinary character.
  const std::string unassigned = R"([\p{Cn}&&[^\u0378)" + picture + "]]";
  const std::string control =
      R"([\p{Cc}\p{Cs}\p{Zl}\p{Zp})" + unassigned + R"([\p{Cf}&&[^)" + extend + prepend + "]]]";

  const std::string leading = R"([\u1100-\u115f\ua960-\ua97c])";
  const std::string vowel = R"([\u1160-\u11a7\ud7b0-\ud7c6\x{16d63}\x{16d67}-\x{16d6a}])";
  const std::string trailing = R"([\u11a8-\u11ff\ud7cb-\ud7fb])";
  // Every 28th syllable has no trailing consonant, and so may take more vowels.
  constexpr int kFirstSyllable = 0xAC00, kLastSyllable = 0xD7A3, kTrailingChoices = 28;
  std::string open_syllable = "[";
  for (int point = kFirstSyllable; point <= kLastSyllable; point += kTrailingChoices) {
    open_syllable += "\\u";
    for (int shift = 12; shift >= 0; shift -= 4) {
      open_syllable += "0123456789abcdef"[point >> shift & 0xF];
    }
  }
  open_syllable += "]";
  const std::string hangul = leading + "*(?:" + vowel + R"(+|[\uac00-\ud7a3](?:(?=)" + vowel +
                             ")(?<=" + open_syllable + ")" + vowel + "+)?)" + trailing + "*|" +
                             leading + "+|" + trailing + "+";

  const std::string consonant =
      R"([\u0915-\u0939\u0958-\u095f\u0978-\u097f\u0995-\u09a8\u09aa-\u09b0\u09b2\u09b6-\u09b9)"
      R"(\u09dc\u09dd\u09df\u09f0\u09f1\u0a95-\u0aa8\u0aaa-\u0ab0\u0ab2\u0ab3\u0ab5-\u0ab9\u0af9)"
      R"(\u0b15-\u0b28\u0b2a-\u0b30\u0b32\u0b33\u0b35-\u0b39\u0b5c\u0b5d\u0b5f\u0b71\u0c15-\u0c28)"
      R"(\u0c2a-\u0c39\u0c58-\u0c5a\u0d15-\u0d3a])";
  const std::string linker = R"([\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d])";
  const std::string extending_spacing_mark =
      R"(\u09be\u09d7\u0b3e\u0b57\u0bbe\u0bd7\u0cc0\u0cc2\u0cc7\u0cc8\u0cca\u0ccb\u0cd5\u0cd6)"
      R"(\u0d3e\u0d57\u0dcf\u0ddf\u1715\u1734\u1b35\u1b3b\u1b3d\u1b43\u1b44\u1baa\u1bf2\u1bf3)"
      R"(\u302e\u302f\ua953\ua9c0\x{111c0}\x{11235}\x{1133e}\x{1134d}\x{11357}\x{113b8}\x{113c2})"
      R"(\x{113c5}\x{113c7}-\x{113c9}\x{113cf}\x{114b0}\x{114bd}\x{115af}\x{116b6}\x{11930})"
      R"(\x{1193d}\x{11f41}\x{16ff0}\x{16ff1}\x{1d165}\x{1d166}\x{1d16d}-\x{1d172})";
  const std::string inside = "[" + extend + extending_spacing_mark + R"(&&[^\u200c]])";
  const std::string conjunct =
      consonant + "(?:(?>" + inside + "*?" + linker + ")" + inside + "*+" + consonant + ")+";

  const std::string emoji = picture + "(?:" + tail + "(?<=" + joiner + ")" + picture + ")*";
  const std::string flag = R"([\x{1f1e6}-\x{1f1ff}]{2})";

  return R"((?>\r\n|)" + control + "|[" + prepend + "]*(?:" + hangul + "|" + flag + "|" + emoji +
         "|" + conjunct + "|[^" + control + "])" + tail + ")";
}

}  // namespace kiln::regex
