// C++ names, and the notation for types and values that follows #cpp, as C++ source text.
#include <algorithm>
#include <map>

#include "runtime/numbers/casts.h"
#include "runtime/state/namespace.h"
#include "transpiler/analyze/analyzer.h"

namespace kiln::cpp {
namespace {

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

std::string AsOneName(const std::string& type) { return "glue$::Named<" + type + ">"; }

}  // namespace

std::string QuoteCpp(const std::string& bytes) {
  std::string text = "\"";
  for (const unsigned char byte : bytes) {
    if (byte >= ' ' && byte <= '~' && std::string_view("\"\\?@").find(byte) == std::string::npos) {
      text += static_cast<char>(byte);
    } else {
      text += '\\';
      for (const int shift : {6, 3, 0}) text += static_cast<char>('0' + (byte >> shift & 7));
    }
  }
  return text + "\"";
}

std::optional<std::string> CppAnalyzer::NameOfCpp(Value form) {
  if (!IsSymbol(form)) return std::nullopt;
  const Value qualifier = form.As<Symbol>()->ns;
  if (!qualifier.IsNil() && Equiv(qualifier, KILN_SYMBOL("cpp").As<Symbol>()->name)) {
    const bool is_taken = !FindAlias(CurrentNamespace(), KILN_SYMBOL("cpp")).IsNil() ||
                          !FindNamespace(KILN_SYMBOL("cpp")).IsNil();
    return is_taken ? std::nullopt : std::optional(NameOf(form));
  }
  if (ReferredGlobals().empty() || analyzer_.FindInScope(form) != nullptr) return std::nullopt;
  // A syntax-quote has put the namespace before a name that is no var's.
  const Value ns =
      qualifier.IsNil() ? CurrentNamespace() : FindNamespace(NewSymbol(kNil, qualifier));
  if (ns.IsNil() || FindInternedVar(ns, NewSymbol(kNil, form.As<Symbol>()->name)) != nullptr) {
    return std::nullopt;
  }
  return FindReferred(StrText(ns), NameOf(form));
}

void CppAnalyzer::ReferGlobals(Value form, Values options) {
  const auto expect = [&](bool holds) {
    if (holds) return;
    analyzer_.Fail(form, "this :refer-global is malformed",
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
      analyzer_.Fail(Val(entry), NameOf(Val(entry)) + " already refers to cpp/" + meaning);
    }
  }
}

std::string CppAnalyzer::Identifier(Value symbol, const std::string& name) {
  const auto is_allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || c > '~' ||
           std::string_view("_.:<>*").find(c) != std::string::npos;
  };
  if (name.empty() || !std::all_of(name.begin(), name.end(), is_allowed)) {
    const bool has_hyphen = name.find('-') != std::string::npos;
    analyzer_.Fail(symbol, name + " is not a C++ name",
                   has_hyphen ? "Did you mean " + ReplaceAll(name, "-", "_") + "?" : "");
  }
  return ReplaceAll(name, ".", "::");
}

// A type or a value. In a syntax-quote `int` has become `clojure.core/int`, so namespaces are moot.
std::string CppAnalyzer::Describe(Value form) {
  CheckStack();
  if (IsSymbol(form)) {
    const std::optional<std::string> referred = NameOfCpp(form);
    return Identifier(form, referred ? *referred : NameOf(form));
  }
  if (IsSeq(form) && !Next(form).IsNil()) return DescribeCompound(form);
  if (IsString(form)) return QuoteCpp(ToUtf8(form));
  if (form.IsChar()) {
    return (form.AsChar() <= '~' ? "char(" : "char16_t(") + std::to_string(form.AsChar()) + ")";
  }
  if (form.IsBoolean() || IsLong(form) ||
      (form.IsDouble() && __builtin_isfinite(form.AsDouble()))) {
    return PrText(form);
  }
  analyzer_.Fail(form, PrText(form) + " describes no C++ type or value");
}

std::string CppAnalyzer::DescribeCompound(Value form) {
  const Value head = First(form);
  const Forms parts = ItemsOf(Next(form));
  const auto expect = [&](size_t least, size_t most, const std::string& usage) {
    analyzer_.ExpectOperands({form, parts, false}, least, most,
                             ("(" + StrText(head) + " " + usage + ")").c_str());
  };
  const auto list = [&](Values forms) {
    std::string text;
    for (const Value part : forms) text += (text.empty() ? "" : ", ") + Describe(part);
    return text;
  };
  if (!IsKeyword(head)) {
    const std::string special = IsSymbol(head) && IsQualified(head) ? StrText(head) : "";
    if (special != "cpp/dsl" && special != "cpp/type" && special != "cpp/value") {
      return Describe(head) + "<" + list(parts) + ">";
    }
    expect(1, 1, "description");
    if (special == "cpp/dsl" || !IsString(parts[0])) return Describe(parts[0]);
    return special == "cpp/type" ? AsOneName(ToUtf8(parts[0])) : "(" + ToUtf8(parts[0]) + ")";
  }

  const std::string name = NameOf(head);
  if (name == "*" || name == "&" || name == "&&" || name == "const" || name == "volatile") {
    expect(1, 1, "type");
    return DescribeType(parts[0]) + " " + name;
  }
  if (name == "signed" || name == "unsigned" || name == "long" || name == "short") {
    expect(1, 1, "type");
    return name + " " + DescribeType(parts[0]);
  }
  if (name == "array") {
    expect(1, 2, "type size?");
    return AsOneName(DescribeType(parts[0]) + "[" + list(Values(parts).From(1)) + "]");
  }
  if (name == "fn") {
    expect(2, 2, "result [parameters]");
    if (!IsVector(parts[1])) analyzer_.Fail(parts[1], "the parameters of a :fn go in a vector");
    return AsOneName(DescribeType(parts[0]) + "(" + list(ItemsOf(parts[1])) + ")");
  }
  if (name == "member" || name == "&member") {
    expect(2, 2, "type name");
    const std::string member = DescribeType(parts[0]) + "::" + Describe(parts[1]);
    return name == "member" ? member : "(&" + member + ")";
  }
  if (name == "member*") {
    expect(2, 2, "class type");
    return AsOneName(AsOneName(DescribeType(parts[1])) + " " + DescribeType(parts[0]) + "::*");
  }
  analyzer_.Fail(head, PrText(head) + " is no part of the notation for C++ types",
                 "That has :*, :&, :&&, :const, :volatile, :signed, :unsigned, :long, :short, "
                 ":array, :fn, :member, :member* and :&member.");
}

bool CppAnalyzer::IsType(const std::string& text) {
  return unit().Examine({"glue$::IsTypeName<" + text + ">()"}).complaint.message.empty();
}

std::string CppAnalyzer::DescribeType(Value form) {
  const Analyzer::Nested nested(analyzer_, form);
  std::string text = IsString(form) ? AsOneName(ToUtf8(form)) : Describe(form);
  if (IsType(text)) return text;
  // This asks for a type in a way that makes Clang say what is wrong.
  const Complaint& complaint = unit().Examine({"static_cast<" + text + "*>(nullptr)"}).complaint;
  if (complaint.message.starts_with("must use 'struct' tag")) return "struct " + text;
  Fail(complaint.message.empty() ? Complaint{text + " is not a type"} : complaint);
}

}  // namespace kiln::cpp
