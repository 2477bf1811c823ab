#include "transpiler/ir/lookups.h"

#include <algorithm>

#include "runtime/core/collections/operations.h"
#include "runtime/core/equality.h"
#include "runtime/core/text/utf8.h"

namespace kiln::ir {

void Lookups::Add(const Lookups& other) {
  for (const auto names : {&Lookups::symbols, &Lookups::required, &Lookups::listed,
                           &Lookups::classes, &Lookups::aliases, &Lookups::unusual}) {
    (this->*names).insert((other.*names).begin(), (other.*names).end());
  }
}

void Lookups::AddDirectory(Value directory) {
  for (const Value alias : Each(Get(directory, KILN_KEYWORD("aliases")))) {
    aliases.insert(StrText(Val(alias)) + " " + StrText(Key(alias)));
  }
  for (const Value refer : Each(Get(directory, KILN_KEYWORD("refers")))) {
    if (!Equiv(Key(refer).As<Symbol>()->name, Val(refer).As<Symbol>()->name)) {
      unusual.insert(StrText(Key(refer)));
    }
  }
  for (const Value import : Each(Get(directory, KILN_KEYWORD("imports")))) {
    if (!LooksLikeClass(Key(import))) unusual.insert(StrText(Key(import)));
  }
}

bool Lookups::MayMeanVar(const std::string& ns_name, const std::string& name) const {
  if (listed.contains(ns_name) || symbols.contains(name) ||
      symbols.contains(ns_name + "/" + name)) {
    return true;
  }
  const std::string prefix = ns_name + " ";
  for (auto entry = aliases.lower_bound(prefix);
       entry != aliases.end() && entry->starts_with(prefix); ++entry) {
    if (symbols.contains(entry->substr(prefix.size()) + "/" + name)) return true;
  }
  return false;
}

bool Lookups::HasUnusualSymbol() const {
  return std::ranges::any_of(symbols,
                             [&](const std::string& name) { return unusual.contains(name); });
}

bool LooksLikeClass(Value symbol) {
  const Symbol& parts = *symbol.As<Symbol>();
  const std::string name = ToUtf8(parts.name);
  if (!parts.ns.IsNil()) return name[0] >= '1' && name[0] <= '9';  // the rank in `String/1`
  return (name[0] >= 'A' && name[0] <= 'Z') || name[0] == '[' ||
         name.find('.') != std::string::npos;
}

}  // namespace kiln::ir
