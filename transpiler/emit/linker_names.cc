#include "transpiler/emit/linker_names.h"

#include <algorithm>

#include "runtime/core/text/munge.h"
#include "transpiler/emit/spelling.h"

namespace kiln::emit {
namespace {

// Writes `%XX` for what the linker reads as a version (`@`), what a terminal or an assembler would
// act on, and the punctuation of these names themselves.
std::string Escaped(std::string_view name) {
  constexpr std::string_view kReserved = "\"%()/@[\\]";
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  if (name == "/") return "/";
  std::string text;
  for (size_t i = 0; i < name.size(); ++i) {
    const auto byte = [&](size_t at) { return static_cast<unsigned char>(name[at]); };
    const auto starts_control = [&](size_t at) {  // U+0080 to U+009F
      return at + 1 < name.size() && byte(at) == 0xC2 && byte(at + 1) < 0xA0;
    };
    if (byte(i) <= ' ' || byte(i) == 0x7F || kReserved.find(name[i]) != kReserved.npos ||
        starts_control(i) || (i > 0 && starts_control(i - 1))) {
      text += {'%', kDigits[byte(i) / 16], kDigits[byte(i) % 16]};
    } else {
      text += name[i];
    }
  }
  return text;
}

// A first digit would run into the length that precedes it.
std::string EscapedNamespace(std::string_view ns_name) {
  const std::string text = Escaped(ns_name);
  return std::isdigit(static_cast<unsigned char>(text[0])) != 0 ? "%3" + text : text;
}

const ir::Family& Original(const ir::Family& family) {
  return family.original != nullptr ? Original(*family.original) : family;
}

// A class name is the namespace's or a type's name, then a `$` before each enclosing function.
std::string PathOfClass(const ir::Family& family) {
  std::string_view rest = family.class_name;
  const std::string package = Munge(family.ns_name);
  if (rest.starts_with(package) && rest.size() > package.size()) {
    rest.remove_prefix(package.size() + 1);
  }
  // A method's name ends in its arity.
  const size_t arity = rest.rfind("__");
  if (family.is_static && rest.find('$', arity) == rest.npos) rest = rest.substr(0, arity);
  std::string path;
  for (size_t start = 0; start <= rest.size();) {
    const size_t end = std::min(rest.find('$', start), rest.size());
    path += "/" + Escaped(Demunge(rest.substr(start, end - start)));
    start = end + 1;
  }
  return path;
}

std::string NameOf(const ir::Family& family) {
  const std::string& var_name = family.var_name;
  const std::string ns = EscapedNamespace(family.ns_name);
  if (family.is_static && !var_name.empty()) return ns + "/" + Escaped(var_name);
  // An exported closure has a quote for each other one of its class name.
  return ns + PathOfClass(family) + std::string(std::ranges::count(var_name, '\''), '\'');
}

std::string Parameters(const ir::Function& function) {
  const size_t first = function.parameter_types.size() - ArityOf(function);
  std::string text;
  for (size_t i = first; i < function.parameter_types.size(); ++i) {
    const ir::ValueType type = function.parameter_types[i];
    if (i != first) text += ",";
    if (function.is_variadic && i + 1 == function.parameter_types.size()) text += "&";
    const bool is_unboxed = function.general != nullptr && type != ir::ValueType::kObject;
    text += is_unboxed ? ir::NameOf(type) : "_";
  }
  const bool looks_general = function.general != nullptr &&
                             std::ranges::none_of(function.parameter_types, ir::IsPrimitiveType);
  return "(" + text + (looks_general ? ")[version]" : ")");
}

// The symbol is the C++ mangling of one identifier, since gdb shows no other kind of linker's name.
std::string Named(const std::string& name) {
  return " KILN_NAMED(" + Quote("_Z" + std::to_string(name.size()) + name) + ")";
}

}  // namespace

LinkerNames::LinkerNames(const ir::Program& program, const ir::Unit& unit) : unit_(unit) {
  std::map<std::string, int> uses;
  for (const ir::Unit& part : program.units) {
    if (part.ns_name != unit.ns_name) continue;
    for (const ir::Family& family : part.families) {
      if (!family.var_name.empty()) uses[NameOf(family)] = 1;
    }
  }
  std::map<std::string, int> copies;
  for (const ir::Family& family : unit.families) {
    if (!family.var_name.empty()) continue;
    const std::string name = NameOf(Original(family));
    if (family.is_clone) {
      tags_[&family] = "[" + Escaped(unit.ns_name) + "#" + std::to_string(++copies[name]) + "]";
      continue;
    }
    // Such as the body of a `defmethod`, which only its line makes known.
    if (name.starts_with(EscapedNamespace(unit.ns_name) + "/fn--") && !family.arities.empty()) {
      tags_[&family] = "[line#" + std::to_string(family.arities.front()->line) + "]";
    }
    if (++uses[name] > 1) tags_[&family] += "[#" + std::to_string(uses[name]) + "]";
  }
}

std::string LinkerNames::OfFunction(const ir::Function& function) const {
  const ir::Family& family = *function.family;
  const bool is_one_of_several = function.general != nullptr || family.arities.size() > 1;
  const auto tag = tags_.find(&family);
  return Named(NameOf(Original(family)) + (tag != tags_.end() ? tag->second : "") +
               (is_one_of_several ? Parameters(function) : ""));
}

std::string LinkerNames::OfEntry(const ir::Family& family, const std::string& field) const {
  const auto tag = tags_.find(&family);
  return Named(NameOf(Original(family)) + (tag != tags_.end() ? tag->second : "") + "[" + field +
               "]");
}

std::string LinkerNames::OfForm(size_t number) const {
  return Named(EscapedNamespace(unit_.ns_name) + "[form#" + std::to_string(number) + "]");
}

}  // namespace kiln::emit
