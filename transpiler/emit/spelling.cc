#include "transpiler/emit/spelling.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>

namespace kiln::emit {
namespace {

bool IsAlphanumeric(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

std::string Formatted(const char* format, unsigned number) {
  char text[16];
  std::snprintf(text, sizeof text, format, number);
  return text;
}

struct TypeSpelling {
  const char* cpp_type;
  const char* box;
  const char* unbox;
};

// In the order of ir::ValueType.
constexpr TypeSpelling kTypes[] = {
    {"Value", nullptr, nullptr},         {"int64_t", "BoxLong", "ToLong"},
    {"int64_t", "BoxInt", "ToInt"},      {"int64_t", "BoxShort", "ToShort"},
    {"int64_t", "BoxByte", "ToByte"},    {"double", "BoxDouble", "ToDouble"},
    {"double", "BoxFloat", "ToFloat"},   {"char16_t", "BoxChar", "ToChar"},
    {"bool", "BoxBoolean", "ToBoolean"}, {"void*", nullptr, nullptr},
    {"Value", nullptr, nullptr},
};

std::string Wrapped(const char* function, const std::string& expression) {
  return function == nullptr ? expression : function + ("(" + expression + ")");
}

}  // namespace

std::string Mangle(std::string_view name) {
  constexpr std::string_view kEscaped = "._?!*+<>='/";
  constexpr std::string_view kEscapes = "$_qbsplgetd";
  std::string mangled;
  for (const char c : name) {
    if (IsAlphanumeric(c) || c == '-') {
      mangled += c == '-' ? '_' : c;
    } else if (const size_t index = kEscaped.find(c); index != std::string_view::npos) {
      mangled += {'$', kEscapes[index]};
    } else {
      mangled += Formatted("$x%02x", static_cast<unsigned char>(c));
    }
  }
  return mangled;
}

std::string Stem(std::string_view name) {
  std::string stem;
  for (const char c : name) {
    if (IsAlphanumeric(c)) {
      stem += c;
    } else if (!stem.empty() && stem.back() != '_') {
      stem += '_';
    }
  }
  if (!stem.empty() && stem.back() == '_') stem.pop_back();
  return stem.empty() || std::isdigit(stem.front()) != 0 ? "v" + stem : stem;
}

std::string Fingerprint(std::string_view text) {
  constexpr size_t kMaxStemLength = 16;
  uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  char digits[16];
  return Stem(text.substr(0, kMaxStemLength)) + "$" +
         std::string(digits, std::to_chars(digits, std::end(digits), hash, 36).ptr);
}

bool IsReserved(const std::string& name) {
  // Keywords, the macros of the C library that look like names, and what exported headers name.
  constexpr std::string_view kReserved =
      " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t "
      "char16_t"
      " char32_t class co_await co_return co_yield compl concept const const_cast consteval "
      "constexpr"
      " constinit continue decltype default delete do double dynamic_cast else enum explicit export"
      " extern false float for friend goto if inline int long mutable namespace new noexcept not"
      " not_eq nullptr operator or or_eq private protected public register reinterpret_cast "
      "requires"
      " return short signed sizeof static static_assert static_cast struct switch template this"
      " thread_local throw true try typedef typeid typename typeof union unsigned using virtual "
      "void"
      " volatile wchar_t while xor xor_eq"
      " BUFSIZ EOF NULL alloca assert errno linux offsetof setjmp stderr stdin stdout unix"
      " int8_t int16_t int32_t int64_t kiln std ";
  return kReserved.find(" " + name + " ") != kReserved.npos;
}

std::string NamespaceSymbol(std::string_view ns_name) { return "clj$" + Mangle(ns_name); }
std::string LoadSymbol(std::string_view unit_name) { return "load$" + Mangle(unit_name); }
std::string UnitSymbol(std::string_view unit_name) { return "unit$" + Mangle(unit_name); }
std::string OutlineSymbol(std::string_view ns_name) { return "outline$" + Mangle(ns_name); }
std::string TypeSymbol(std::string_view class_name) { return "type$" + Mangle(class_name); }
std::string PrepareSymbol(std::string_view label) { return "prepare$" + Mangle(label); }

std::string Quote(std::string_view bytes) {
  std::u16string units;
  for (const char byte : bytes) units += static_cast<unsigned char>(byte);
  return QuoteUnits(units);
}

std::string QuoteUnits(std::u16string_view units) {
  const bool is_wide = std::ranges::any_of(units, [](char16_t unit) { return unit > 0xFF; });
  std::string literal = is_wide ? "u\"" : "\"";
  for (const char16_t unit : units) {
    if (unit == '"' || unit == '\\' || (unit == '?' && literal.back() == '?')) {
      literal += {'\\', static_cast<char>(unit)};
    } else if (unit == '\n') {
      literal += "\\n";
    } else if (unit >= ' ' && unit <= '~') {
      literal += static_cast<char>(unit);
    } else {
      // A hexadecimal escape takes every digit that follows, so the literal ends after one.
      literal += Formatted(unit <= 0xFF ? "\\%03o" : "\\x%04x\" u\"", unit);
    }
  }
  return literal + "\"";
}

std::string LongLiteral(int64_t number) {
  return number == INT64_MIN ? "INT64_MIN" : std::to_string(number);
}

std::string DoubleLiteral(double number) {
  if (std::isnan(number)) return "__builtin_nan(\"\")";
  if (std::isinf(number)) return number < 0 ? "-__builtin_inf()" : "__builtin_inf()";
  char digits[32];
  const std::string text(digits, std::to_chars(digits, std::end(digits), number).ptr);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string_view CppType(ir::ValueType type) { return kTypes[static_cast<size_t>(type)].cpp_type; }

std::string BoxExpression(ir::ValueType from, const std::string& expression) {
  return Wrapped(kTypes[static_cast<size_t>(from)].box, expression);
}

std::string UnboxExpression(ir::ValueType to, const std::string& expression) {
  return Wrapped(kTypes[static_cast<size_t>(to)].unbox, expression);
}

std::string CommaSeparated(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) text += (&item == &items.front() ? "" : ", ") + item;
  return text;
}

}  // namespace kiln::emit
