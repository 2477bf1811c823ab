#include "transpiler/ir/lower/quoted_calls.h"

#include <algorithm>

#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/mappings.h"

namespace kiln::ir {
namespace {

bool IsSymbolConstant(const Instruction* value) {
  return value->op == Op::kConstant && IsSymbol(value->constant);
}

bool IsNamespaceName(const Instruction* value) {
  return IsSymbolConstant(value) && value->constant.As<Symbol>()->ns.IsNil();
}

bool IsReloadFlag(const Instruction* value) {
  return value->op == Op::kConstant && (value->constant == KILN_KEYWORD("reload") ||
                                        value->constant == KILN_KEYWORD("reload-all"));
}

// Each of these records the names of a call, if they are all constants that it can serve.

template <size_t Count>
bool RecordSymbol(const Instructions& arguments, Lookups& lookups) {
  if (arguments.size() != Count || !IsSymbolConstant(arguments.back())) return false;
  if (LooksLikeClass(arguments.back()->constant)) return false;
  lookups.symbols.insert(StrText(arguments.back()->constant));
  return true;
}

bool RecordSymbolAndHome(const Instructions& arguments, Lookups& lookups) {
  if (!RecordSymbol<1>(arguments, lookups)) return false;
  lookups.required.insert(StrText(arguments[0]->constant.As<Symbol>()->ns));
  return true;
}

bool RecordRequired(const Instructions& arguments, Lookups& lookups) {
  Instructions names = arguments;
  std::erase_if(names, IsReloadFlag);
  if (!std::ranges::all_of(names, IsNamespaceName)) return false;
  for (const Instruction* name : names) lookups.required.insert(StrText(name->constant));
  return true;
}

bool RecordListed(const Instructions& arguments, Lookups& lookups) {
  if (arguments.size() != 1 || !IsNamespaceName(arguments[0])) return false;
  lookups.listed.insert(StrText(arguments[0]->constant));
  return true;
}

struct LookupFunction {
  std::string_view name;
  bool (*record)(const Instructions& arguments, Lookups& lookups);
};

// stdlib/clojure/core/namespaces.clj has a `quoted-NAME` for each.
constexpr LookupFunction kLookupFunctions[] = {
    {"resolve", RecordSymbol<1>},  {"ns-resolve", RecordSymbol<2>},
    {"find-var", RecordSymbol<1>}, {"requiring-resolve", RecordSymbolAndHome},
    {"require", RecordRequired},   {"ns-interns", RecordListed},
    {"ns-publics", RecordListed},
};

}  // namespace

Var* ChooseQuotedFunction(const Family& callee, const Instructions& arguments, Lookups& lookups) {
  if (callee.ns_name != "clojure.core") return nullptr;
  const auto* function =
      std::ranges::find(kLookupFunctions, callee.var_name, &LookupFunction::name);
  if (function == std::end(kLookupFunctions) || !function->record(arguments, lookups))
    return nullptr;
  return InternVar(CoreNamespace(), MakeSymbol("quoted-" + callee.var_name));
}

}  // namespace kiln::ir
