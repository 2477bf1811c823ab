// C++ names, and the notation for types and values that follows #cpp, as C++ source text.
#include <algorithm>

#include "runtime/core/numbers/casts.h"
#include "transpiler/interop/cpp_analyzer.h"

namespace kiln::cpp {
namespace {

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
    const std::optional<std::string> referred = analyzer_.NameOfCpp(form);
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
  return unit_.Examine({"glue$::IsTypeName<" + text + ">()"}).complaint.message.empty();
}

std::string CppAnalyzer::DescribeType(Value form) {
  const Analyzer::Nested nested(analyzer_, form);
  std::string text = IsString(form) ? AsOneName(ToUtf8(form)) : Describe(form);
  if (IsType(text)) return text;
  // This asks for a type in a way that makes Clang say what is wrong.
  const Complaint& complaint = unit_.Examine({"static_cast<" + text + "*>(nullptr)"}).complaint;
  if (complaint.message.starts_with("must use 'struct' tag")) return "struct " + text;
  Fail(complaint.message.empty() ? Complaint{text + " is not a type"} : complaint);
}

}  // namespace kiln::cpp
