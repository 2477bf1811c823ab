// The names that \p{...} takes on the JVM, in terms of PCRE2's properties.
#include <algorithm>

#include "runtime/java/util/regex/character_sets.h"

namespace kiln::regex {
namespace {

struct Property {
  std::string_view name;
  std::string_view items;
};

// Spelled exactly so. They cover ASCII alone, but for the flag kUnicodeClasses.
constexpr Property kPosixClasses[] = {
    {"Alnum", "a-zA-Z0-9"},
    {"Alpha", "a-zA-Z"},
    {"Blank", " \\t"},
    {"Cntrl", "\\x00-\\x1f\\x7f"},
    {"Digit", "0-9"},
    {"Graph", "!-~"},
    {"Lower", "a-z"},
    {"Print", " -~"},
    {"Punct", "!-/:-@\\[-`{-~"},
    {"Space", "\\s"},
    {"Upper", "A-Z"},
    {"XDigit", "0-9a-fA-F"},
};

#define KILN_IGNORABLE R"(\x00-\x08\x0e-\x1b\x7f-\x9f\p{Cf})"

// Spelled exactly so.
constexpr Property kJavaClasses[] = {
    {"ASCII", R"(\x00-\x7f)"},
    {"L1", R"(\x00-\xff)"},
    {"LC", R"(\p{L&})"},
    {"LD", R"(\p{L}\p{Nd})"},
    {"all", R"(\s\S)"},
    {"javaAlphabetic", R"(\p{Alphabetic})"},
    {"javaDefined", R"(\P{Cn})"},
    {"javaDigit", R"(\p{Nd})"},
    {"javaISOControl", R"(\p{Cc})"},
    {"javaIdentifierIgnorable", KILN_IGNORABLE},
    {"javaIdeographic", R"(\p{Ideographic})"},
    {"javaJavaIdentifierPart", R"(\p{L}\p{Nl}\p{Sc}\p{Pc}\p{Nd}\p{Mc}\p{Mn})" KILN_IGNORABLE},
    {"javaJavaIdentifierStart", R"(\p{L}\p{Nl}\p{Sc}\p{Pc})"},
    {"javaLetter", R"(\p{L})"},
    {"javaLetterOrDigit", R"(\p{L}\p{Nd})"},
    {"javaLowerCase", R"(\p{Lowercase})"},
    {"javaMirrored", R"(\p{BidiMirrored})"},
    {"javaSpaceChar", R"(\p{Z})"},
    {"javaTitleCase", R"(\p{Lt})"},
    {"javaUnicodeIdentifierPart", R"(\p{IDContinue})" KILN_IGNORABLE},
    {"javaUnicodeIdentifierStart", R"(\p{IDStart})"},
    {"javaUpperCase", R"(\p{Uppercase})"},
    {"javaWhitespace",
     R"(\s\x1c-\x1f\x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000})"},
};

#undef KILN_IGNORABLE

// What may follow "Is", in loose spelling. Any other name is PCRE2's own: a script, or a binary
// property.
constexpr Property kUnicodeProperties[] = {
    {"alnum", R"(\p{Alphabetic}\p{Nd})"},
    {"alpha", R"(\p{Alphabetic})"},
    {"assigned", R"(\P{Cn})"},
    {"blank", R"(\p{Zs}\t)"},
    {"cntrl", R"(\p{Cc})"},
    {"control", R"(\p{Cc})"},
    {"digit", R"(\p{Nd})"},
    {"graph", R"(^\p{Z}\p{Cc}\p{Cs}\p{Cn})"},
    {"hexdigit", R"(\p{Nd}\p{HexDigit})"},
    {"letter", R"(\p{L})"},
    {"lower", R"(\p{Lowercase})"},
    {"lowercase", R"(\p{Lowercase})"},
    {"print", R"(^\p{Zl}\p{Zp}\p{Cc}\p{Cs}\p{Cn})"},
    {"punct", R"(\p{P})"},
    {"punctuation", R"(\p{P})"},
    {"space", R"(\p{WhiteSpace})"},
    {"titlecase", R"(\p{Lt})"},
    {"upper", R"(\p{Uppercase})"},
    {"uppercase", R"(\p{Uppercase})"},
    {"word", R"(\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{JoinControl})"},
    {"xdigit", R"(\p{Nd}\p{HexDigit})"},
};

// PCRE2 knows no blocks. These are the ones that patterns commonly name, in loose spelling.
constexpr Property kBlocks[] = {
    {"arabic", R"(\x{600}-\x{6ff})"},
    {"basiclatin", R"(\x00-\x7f)"},
    {"cjksymbolsandpunctuation", R"(\x{3000}-\x{303f})"},
    {"cjkunifiedideographs", R"(\x{4e00}-\x{9fff})"},
    {"combiningdiacriticalmarks", R"(\x{300}-\x{36f})"},
    {"currencysymbols", R"(\x{20a0}-\x{20cf})"},
    {"cyrillic", R"(\x{400}-\x{4ff})"},
    {"devanagari", R"(\x{900}-\x{97f})"},
    {"generalpunctuation", R"(\x{2000}-\x{206f})"},
    {"greek", R"(\x{370}-\x{3ff})"},
    {"hangulsyllables", R"(\x{ac00}-\x{d7af})"},
    {"hebrew", R"(\x{590}-\x{5ff})"},
    {"hiragana", R"(\x{3040}-\x{309f})"},
    {"katakana", R"(\x{30a0}-\x{30ff})"},
    {"latin1supplement", R"(\x80-\xff)"},
    {"latinextendeda", R"(\x{100}-\x{17f})"},
    {"latinextendedb", R"(\x{180}-\x{24f})"},
    {"thai", R"(\x{e00}-\x{e7f})"},
};

// A set of one case, and what it grows to when case is ignored.
constexpr Property kCaseless[] = {
    {"a-z", "a-zA-Z"},
    {"A-Z", "a-zA-Z"},
    {R"(\p{Lu})", R"(\p{L&})"},
    {R"(\p{Ll})", R"(\p{L&})"},
    {R"(\p{Lt})", R"(\p{L&})"},
    {R"(\p{Lowercase})", R"(\p{Cased})"},
    {R"(\p{Uppercase})", R"(\p{Cased})"},
};

constexpr std::string_view kCategories =
    " C Cc Cf Cn Co Cs L Ll Lm Lo Lt Lu M Mc Me Mn N Nd Nl No P Pc Pd Pe Pf Pi Po Ps"
    " S Sc Sk Sm So Z Zl Zp Zs ";

// The functions below return "" for a name that they do not know.
std::string Find(Span<Property> table, std::string_view name) {
  const Property* found = std::find_if(table.begin(), table.end(),
                                       [&](const Property& each) { return each.name == name; });
  return found == table.end() ? "" : std::string(found->items);
}

std::string Loose(std::string_view name) {
  std::string loose;
  for (const char letter : name) {
    if (letter >= 'A' && letter <= 'Z') {
      loose += static_cast<char>(letter - 'A' + 'a');
    } else if (letter != '_' && letter != '-' && letter != ' ') {
      loose += letter;
    }
  }
  return loose;
}

std::string FindExact(std::string_view name) {
  const bool is_category =
      name.size() <= 2 && kCategories.find(" " + std::string(name) + " ") != kCategories.npos;
  return is_category ? "\\p{" + std::string(name) + "}" : Find(kJavaClasses, name);
}

std::string Script(std::string_view name) { return "\\p{sc:" + Loose(name) + "}"; }

std::string FindAfterIs(std::string_view name) {
  const std::string loose = Loose(name);
  if (std::string items = Find(kUnicodeProperties, loose); !items.empty()) return items;
  if (std::string items = FindExact(name); !items.empty()) return items;
  constexpr std::string_view kBinary[] = {"alphabetic",  "emoji",       "extendedpictographic",
                                          "ideographic", "joincontrol", "noncharactercodepoint",
                                          "whitespace"};
  const bool is_binary =
      std::any_of(std::begin(kBinary), std::end(kBinary),
                  [&](std::string_view stem) { return loose.starts_with(stem); });
  return is_binary ? "\\p{" + loose + "}" : Script(name);
}

std::string FindByKey(const std::string& key, std::string_view value) {
  if (key == "sc" || key == "script") return Script(value);
  if (key == "blk" || key == "block") return Find(kBlocks, Loose(value));
  return key == "gc" || key == "generalcategory" ? FindExact(value) : "";
}

std::string FindProperty(std::string_view name, bool unicode_classes) {
  if (const size_t equals = name.find('='); equals != name.npos) {
    return FindByKey(Loose(name.substr(0, equals)), name.substr(equals + 1));
  }
  if (name.starts_with("In")) return Find(kBlocks, Loose(name.substr(2)));
  if (name.starts_with("Is")) return FindAfterIs(name.substr(2));
  const std::string posix = Find(kPosixClasses, name);
  if (posix.empty()) return FindExact(name);
  return unicode_classes ? FindAfterIs(name) : posix;
}

}  // namespace

std::string PropertyItems(const Scanner& scanner, std::string_view name) {
  const std::string items = FindProperty(name, scanner.Has(kUnicodeClasses));
  if (items.empty()) {
    scanner.Fail("Unknown or unsupported character property name {" + std::string(name) + "}");
  }
  const std::string caseless = scanner.Has(kCaseInsensitive) ? Find(kCaseless, items) : "";
  return caseless.empty() ? items : caseless;
}

}  // namespace kiln::regex
