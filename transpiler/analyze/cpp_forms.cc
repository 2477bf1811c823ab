// Recognising `cpp/` forms, and handing them to the extension. Code that is only evaluated has
// none, and yet it may refer to C++ names, or be loaded for its macros.
#include <map>

#include "runtime/dynamic/mappings.h"
#include "transpiler/analyze/analyzer.h"

namespace kiln {
namespace {

using ast::Kind;
using ast::Node;

// For each namespace, the C++ name behind each symbol of its :refer-global.
using Globals = std::map<std::string, std::string>;
std::map<std::string, Globals>& ReferredGlobals() {
  static auto* by_namespace = new std::map<std::string, Globals>;
  return *by_namespace;
}

std::optional<std::string> FindReferred(const std::string& ns_name, const std::string& name) {
  const auto globals = ReferredGlobals().find(ns_name);
  if (globals == ReferredGlobals().end()) return std::nullopt;
  // `Colour.red` and `Point.` begin with a referred name.
  for (size_t end = name.size(); end != 0 && end != std::string::npos;
       end = name.rfind('.', end - 1)) {
    const auto found = globals->second.find(name.substr(0, end));
    if (found != globals->second.end()) return found->second + name.substr(end);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> Analyzer::NameOfCpp(Value form) const {
  if (!IsSymbol(form)) return std::nullopt;
  const Value qualifier = form.As<Symbol>()->ns;
  if (!qualifier.IsNil() && Equiv(qualifier, KILN_SYMBOL("cpp").As<Symbol>()->name)) {
    const bool is_taken = !FindAlias(CurrentNamespace(), KILN_SYMBOL("cpp")).IsNil() ||
                          !FindNamespace(KILN_SYMBOL("cpp")).IsNil();
    return is_taken ? std::nullopt : std::optional(NameOf(form));
  }
  if (ReferredGlobals().empty() || FindInScope(form) != nullptr) return std::nullopt;
  // A syntax-quote has put the namespace before a name that is no var's.
  const Value ns =
      qualifier.IsNil() ? CurrentNamespace() : FindNamespace(NewSymbol(kNil, qualifier));
  if (ns.IsNil() || FindInternedVar(ns, NewSymbol(kNil, form.As<Symbol>()->name)) != nullptr) {
    return std::nullopt;
  }
  return FindReferred(StrText(ns), NameOf(form));
}

void Analyzer::ReferGlobals(Value form, Values options) {
  const auto expect = [&](bool holds) {
    if (holds) return;
    Fail(form, "this :refer-global is malformed",
         "It is written (:refer-global :only [name ...] :rename {name new-name ...}).");
  };
  expect(options.size % 2 == 0);
  Value names = NewArrayMap({});
  for (size_t i = 0; i < options.size; i += 2) {
    const Value argument = options[i + 1];
    if (options[i] == KILN_KEYWORD("only")) {
      expect(Implements(argument, Interface::kSequential));
      for (const Value name : Each(argument)) names = Assoc(names, name, GetOr(names, name, name));
    } else {
      expect(options[i] == KILN_KEYWORD("rename") && IsMap(argument));
      names = Conj(names, argument);
    }
  }
  Globals& globals = ReferredGlobals()[StrText(CurrentNamespace())];
  for (const Value entry : Each(names)) {
    expect(IsPlainSymbol(Key(entry)) && IsPlainSymbol(Val(entry)));
    const std::string name = NameOf(Key(entry));
    const std::string& meaning = globals.emplace(NameOf(Val(entry)), name).first->second;
    if (meaning != name) {
      Fail(Val(entry), NameOf(Val(entry)) + " already refers to cpp/" + meaning);
    }
  }
}

FormExtension& Analyzer::extension() {
  if (extension_ != nullptr) return *extension_;
  Extension* started = environment_.StartExtension();
  if (started == nullptr) {
    Fail(kNil, "C++ cannot be used in code that is evaluated at run time",
         "Call a compiled function that uses it.");
  }
  extension_ = started->Extend(*this);
  return *extension_;
}

// A dependency's source is loaded only for its macros, without Clang.
Node* Analyzer::LeaveToRunTime() const {
  return environment_.leaves_cpp_to_run_time ? Make<ast::CppCall>(Kind::kCppCall) : nullptr;
}

Node* Analyzer::AnalyzeCppSymbol(Value symbol) {
  const std::optional<std::string> name = NameOfCpp(symbol);
  if (!name) return nullptr;
  if (Node* left = LeaveToRunTime()) return left;
  return extension().AnalyzeSymbol(symbol, *name);
}

Node* Analyzer::AnalyzeCppList(Value form) {
  const Value head = First(form);
  const std::optional<std::string> name = NameOfCpp(IsSeq(head) ? First(head) : head);
  if (!name || (IsSeq(head) && name != "dsl" && name != "type" && name != "value")) return nullptr;
  const Forms operands = ItemsOf(Next(form));
  // A form that `ns` has made is reported at its clause.
  const Position clause = FindPosition(MetaAt(form, KILN_KEYWORD("clause")));
  if (clause.line > 0) place_.position = clause;
  if (name == "refer-global") {
    ReferGlobals(form, operands);
    return Constant(kNil);
  }
  if (Node* left = LeaveToRunTime()) return left;
  if (name->starts_with('.')) return AnalyzeResult(Cons(MakeSymbol(*name), Next(form)));
  return extension().AnalyzeList(form, *name, operands);
}

bool Analyzer::AnalyzeCppCatch(Values clause, ast::Try& attempt) {
  const Value type = clause[1];
  const bool is_cpp =
      IsSeq(type) ? IsKeyword(First(type)) || NameOfCpp(First(type)) : NameOfCpp(type).has_value();
  if (!is_cpp || environment_.leaves_cpp_to_run_time) return is_cpp;
  {
    const Nested at_type(*this, type);  // If there is no extension, the type is at fault.
    extension();
  }
  extension_->AnalyzeCatch(clause, attempt);
  return true;
}

Node* Analyzer::AssignToCpp(Node* target, Value value) {
  if (target->native != nullptr) return extension().Assign(target, value);
  return target->kind == Kind::kCppCall ? LeaveToRunTime() : nullptr;
}

Node* Analyzer::Finish(Node* node, Use use, size_t mark) {
  if (node->native != nullptr) node = extension().Convert(node, use);
  return node->type == &cpp::kAddress ? node : Enclose(node, mark, objects_.Mark());
}

}  // namespace kiln
