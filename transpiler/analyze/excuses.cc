#include "transpiler/analyze/excuses.h"

#include <algorithm>
#include <cctype>
#include <cstring>
#include <sstream>

#include "runtime/core/state/core_vars.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/tree/forms.h"

namespace kiln {
namespace {

std::string OwnName() { return StrText(CurrentNamespace()); }

// The name of the namespace in which a symbol is sought.
std::string HomeOf(Value symbol) {
  if (!IsQualified(symbol)) return OwnName();
  const Value qualifier = NewSymbol(kNil, symbol.As<Symbol>()->ns);
  const Value aliased = FindAlias(CurrentNamespace(), qualifier);
  return StrText(aliased.IsNil() ? qualifier : aliased);
}

bool HasWord(const std::string& name, const std::string& word) {
  const auto is_letter = [&](size_t at) {
    return at < name.size() && std::isalnum(static_cast<unsigned char>(name[at])) != 0;
  };
  for (size_t at = name.find(word); at != name.npos; at = name.find(word, at + 1)) {
    if (!is_letter(at - 1) && !is_letter(at + word.size())) return true;
  }
  return false;
}

// All that is no collection in `form`, in order.
void AddLeaves(Value form, Forms& leaves) {
  CheckStack();
  const Value parts = PartsOf(form);
  if (parts.IsNil()) leaves.push_back(form);
  for (const Value part : Each(parts)) AddLeaves(part, leaves);
}

Forms LeavesOf(Value form) {
  Forms leaves;
  AddLeaves(form, leaves);
  return leaves;
}

bool RefersToAll(const Forms& leaves, bool is_use) {
  const auto has = [&](Value keyword) { return std::ranges::count(leaves, keyword) != 0; };
  return has(KILN_KEYWORD("all")) ||
         (is_use && !has(KILN_KEYWORD("only")) && !has(KILN_KEYWORD("refer")));
}

}  // namespace

Value PartsOf(Value form) {
  const bool is_list = IsSeq(form) && Implements(form, Interface::kCounted);
  return is_list || IsVector(form) || IsMap(form) || IsSet(form) ? Seq(form) : kNil;
}

void Excuses::AddReferred(const std::string& home, const std::string& name) {
  const bool is_function = !Covers(home, name) || IsFunction(home, name);
  Names& names = by_namespace_[OwnName()];
  names.exact.insert(name);
  if (is_function) names.functions.insert(name);
}

void Excuses::AddWordsOf(const std::string& ns_name, const std::string& path) {
  std::string text;
  ReadWholeFile(path, text);
  Names& names = by_namespace_[ns_name];
  names.is_everything |= text.find("(load ") != text.npos;
  const bool has_macros = text.find("defmacro") != text.npos;
  std::ranges::replace_if(
      text, [](char letter) { return std::strchr("()[]{}\",", letter) != nullptr; }, ' ');
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    names.exact.insert({word, "->" + word, "map->" + word});
    if (!has_macros) names.functions.insert({word, "->" + word, "map->" + word});
  }
}

void Excuses::AddEverythingIn(const std::string& ns_name) {
  by_namespace_[ns_name].is_everything = true;
}

void Excuses::AddDefinedBy(Value form, bool is_top_level_macro) {
  CheckStack();
  for (const Value part : Each(PartsOf(form))) AddDefinedBy(part, false);
  if (!IsSeq(form) || !IsSymbol(First(form))) return;
  const std::string head = NameOf(First(form));
  const bool is_definition = head.starts_with("def") || head == "declare";
  if (!(is_definition || is_top_level_macro) || head == "defmethod") return;

  Names& names = by_namespace_[OwnName()];
  const Value subject = Second(form);
  if (!IsSymbol(subject) && !IsKeyword(subject) && !IsString(subject)) {
    names.is_everything |= is_definition && is_top_level_macro;
    return;
  }
  const std::string name = IsString(subject) ? StrText(subject) : NameOf(subject);
  names.exact.insert({name, "->" + name, "map->" + name});
  if (name[0] >= 'A' && name[0] <= 'Z') names.qualifiers.insert(name);  // as in Record/create
  if (!is_top_level_macro && head != "defmacro") {
    names.functions.insert({name, "->" + name, "map->" + name});
  }
  if (is_top_level_macro && !name.empty()) names.stems.insert(name);
  if (!is_top_level_macro && head != "declare" && head != "defprotocol") return;
  for (const Value part : Each(Next(PartsOf(form)))) {
    const Value defined = IsSeq(part) ? First(PartsOf(part)) : part;
    if (IsSymbol(defined)) names.exact.insert(NameOf(defined));
    if (!IsVector(part)) continue;
    for (const Value item : Each(part)) {
      if (IsSymbol(item)) names.exact.insert(NameOf(item));
    }
  }
}

void Excuses::AddBroughtInBy(Value form, bool is_use) {
  const Forms leaves = LeavesOf(form);
  Names& names = by_namespace_[OwnName()];
  names.is_everything |= RefersToAll(leaves, is_use);
  for (size_t i = 0; i < leaves.size(); ++i) {
    if (!IsPlainSymbol(leaves[i])) continue;
    const std::string name = NameOf(leaves[i]);
    const std::string last = name.substr(name.rfind('.') + 1);
    const std::string simple = last[0] >= 'A' && last[0] <= 'Z' ? last : name;
    names.exact.insert({name, simple});
    names.qualifiers.insert({name, simple});
    const bool is_alias =
        i > 0 && (leaves[i - 1] == KILN_KEYWORD("as") || leaves[i - 1] == KILN_KEYWORD("as-alias"));
    if (!is_alias || !FindAlias(CurrentNamespace(), leaves[i]).IsNil()) continue;
    // The reader needs a namespace for ::alias/name.
    const std::string stand_in = "kiln.missing." + name;
    AddAlias(CurrentNamespace(), leaves[i], CreateNamespace(MakeSymbol(stand_in)));
    AddEverythingIn(stand_in);
  }
}

void Excuses::AddReferredBy(Value libspec, bool is_use) {
  if (by_namespace_.empty()) return;
  const Forms leaves = LeavesOf(libspec);
  if (!RefersToAll(leaves, is_use)) return;
  for (const Value leaf : leaves) {
    for (const std::string& name : {StrText(leaf), StrText(leaves[0]) + "." + StrText(leaf)}) {
      const auto found = by_namespace_.find(name);
      if (found == by_namespace_.end() || name == OwnName()) continue;
      Names& own = by_namespace_[OwnName()];
      own.is_everything |= found->second.is_everything;
      own.exact.insert(found->second.exact.begin(), found->second.exact.end());
      own.functions.insert(found->second.functions.begin(), found->second.functions.end());
      own.stems.insert(found->second.stems.begin(), found->second.stems.end());
    }
  }
}

bool Excuses::Covers(const std::string& ns_name, const std::string& name) const {
  const auto found = by_namespace_.find(ns_name);
  if (found == by_namespace_.end()) return false;
  const Names& names = found->second;
  return names.is_everything || names.exact.contains(name) ||
         std::ranges::any_of(names.stems, [&](const auto& stem) { return HasWord(name, stem); });
}

bool Excuses::IsFunction(const std::string& ns_name, const std::string& name) const {
  const auto found = by_namespace_.find(ns_name);
  return found != by_namespace_.end() && found->second.functions.contains(name);
}

bool Excuses::CoversSymbol(Value symbol) const {
  if (Covers(HomeOf(symbol), NameOf(symbol))) return true;
  if (!IsQualified(symbol)) return false;
  const std::string qualifier = StrText(symbol.As<Symbol>()->ns);
  const auto own = by_namespace_.find(OwnName());
  return own != by_namespace_.end() && own->second.qualifiers.contains(qualifier);
}

bool Excuses::CoversMacro(Value symbol) const {
  return CoversSymbol(symbol) && !IsFunction(HomeOf(symbol), NameOf(symbol));
}

bool Excuses::CoversClass(const std::string& name) const {
  const size_t dot = name.rfind('.');
  if (dot == name.npos) return false;
  std::string home = name.substr(0, dot);
  std::ranges::replace(home, '_', '-');
  return Covers(home, name.substr(dot + 1)) || Covers(name.substr(0, dot), name.substr(dot + 1));
}

}  // namespace kiln
