#include "transpiler/interop/cpp_unit.h"

#include <utility>

namespace kiln::cpp {
namespace {

// The user's macros are in force where glue is defined.
std::string Hygienic(const std::string& text) {
  return ReplaceAll(text, "::kiln::Value", "Value$");
}

std::string ParameterList(const Expression& expression) {
  std::string list;
  for (size_t i = 0; i < expression.parameters.size(); ++i) {
    list +=
        (i == 0 ? "" : ", ") + (CarrierName(expression.parameters[i]) + (" " + ParameterName(i)));
  }
  return list;
}

// Replaces a name that has a `$`, and drops Clang's explanation of it: `'NAME' (aka 'int')`.
std::string ReplaceAlias(std::string text, const std::string& alias, const std::string& meaning) {
  for (size_t at; (at = text.find(alias)) != std::string::npos;) {
    const size_t quote = text.find('\'', at);
    if (quote != std::string::npos && text.substr(quote).starts_with("' (aka '")) {
      text.erase(quote + 1, text.find("')", quote + 1) + 1 - quote);
    }
    text.replace(at, alias.size(), meaning);
  }
  return text;
}

}  // namespace

const char* CarrierName(const Type* type) {
  if (type == &kAddress) return "void*";
  if (type == &kPrimitiveVoid) return "void";
  if (type == &kPrimitiveLong) return "int64_t";
  if (type == &kPrimitiveDouble) return "double";
  if (type == &kPrimitiveChar) return "char16_t";
  return type == &kPrimitiveBoolean ? "bool" : "::kiln::Value";
}

std::string ParameterName(size_t index) { return "a$" + std::to_string(index); }

std::string ReplaceAll(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

CppUnit::CppUnit(std::unique_ptr<Binder> binder, CppCode& code)
    : binder_(std::move(binder)), code_(code) {
  Append("#include \"runtime/interop/glue.h\"");
}

void CppUnit::Declare(const std::string& code) {
  if (!declared_.insert(code).second) return;
  Append(code);
  // The same text may now have another meaning.
  examined_.clear();
  defined_.clear();
}

void CppUnit::Append(const std::string& code) {
  if (const Complaint complaint = binder_->Declare(code); !complaint.message.empty()) {
    throw Explain(complaint);
  }
  code_.definitions += code + "\n";
}

Refusal CppUnit::Explain(const Complaint& complaint, const std::string& hint) const {
  std::string advice = ForPeople(complaint.notes) + hint;
  if (advice.ends_with('\n')) advice.pop_back();
  return {"in C++, " + ForPeople(complaint.message), advice};
}

const Examination& CppUnit::Examine(const Expression& expression) {
  const std::string parameters = Hygienic(ParameterList(expression));
  const auto [entry, is_new] = examined_.try_emplace(parameters + expression.text);
  if (is_new) entry->second = binder_->Examine(parameters, expression.text);
  return entry->second;
}

const NamedType& CppUnit::TypeOf(const Expression& expression) {
  const CppType type = Examine(expression).type;
  const auto [entry, is_new] = types_.try_emplace(type.spelling, NamedType{type, type.spelling});
  const bool is_built_in = type.sort >= Sort::kBoolean && type.sort <= Sort::kFloating;
  if (is_new && !is_built_in) {
    const std::string name = entry->second.name = "type" + std::to_string(types_.size()) + "$";
    Append("auto probe$" + name + "(" + Hygienic(ParameterList(expression)) + ") -> decltype((" +
           expression.text + "));\nusing " + name + " = decltype(glue$::ResultOfProbe(probe$" +
           name + "))::type;  // " + type.display);
  }
  return entry->second;
}

const Glue& CppUnit::Define(const Expression& expression, const std::string& returned,
                            const Type* result) {
  const std::string parameters = "(" + ParameterList(expression) + ")";
  const std::string body = (result == &kPrimitiveVoid ? "" : "return ") + returned;
  const Glue*& glue = defined_[parameters + body];
  if (glue != nullptr) return *glue;

  const std::string name = "cpp$" + std::to_string(code_.glue.size() + 1);
  const std::string head =
      "[[gnu::always_inline]] static inline " + (CarrierName(result) + (" " + name)) + parameters;
  Append(Hygienic(head) + " {\n  try {\n    " + body +
         ";\n  } catch (...) { glue$::ThrowCaught(); }\n}");
  code_.declarations += head + ";\n";
  glue = &code_.glue.emplace_back(
      Glue{name, ForPeople(expression.text), expression.parameters, result});
  return *glue;
}

std::string CppUnit::ForPeople(std::string text) const {
  for (const auto& [spelling, type] : types_) {
    if (type.name != spelling) text = ReplaceAlias(text, type.name, type.display);
  }
  for (const char* prefix : {"glue$::", "kiln::interop::"}) {
    for (const auto& [stand_in, meaning] : {std::pair{"AnyValueOrBox", "a value of unknown type"},
                                            {"AnyValue", "a value of unknown type"},
                                            {"AnyCallback", "a Clojure function"},
                                            {"AnyInteger", "long"}}) {
      text = ReplaceAlias(text, prefix + std::string(stand_in), meaning);
    }
  }
  text = ReplaceAlias(text, "Value$", "a Clojure value");
  return ReplaceAll(ReplaceAll(text, "glue$::", ""), "std::basic_string<char>", "std::string");
}

}  // namespace kiln::cpp
