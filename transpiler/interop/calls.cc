// From a C++ expression over operands to a call of glue.
//
// Each Clojure operand is offered to Clang as the C++ type that suits it best, and then as others.
// Clang chooses the overload, and reports what it converted each operand to. The glue makes that
// conversion itself, with the checks that C++ would leave out.
#include <algorithm>

#include "transpiler/interop/cpp_analyzer.h"

namespace kiln::cpp {
namespace {

using ast::Node;
using Role = Operand::Role;

constexpr char kHintForUnknown[] =
    "The type of an argument is not known at build time, and nothing else decides it. Give it a "
    "hint such as ^long, ^double or ^String, or write (cpp/cast type argument).";

std::string FromClojure(const std::string& type, const std::string& value = "@") {
  return "glue$::FromClojure<" + type + ">(" + value + ")";
}

std::string TextOf(const Native& native) {
  if (native.holding == Holding::kScalar) {
    return native.type->sort == Sort::kNull ? "nullptr" : "(" + native.type->name + ")@";
  }
  const std::string type = native.type->name + (native.is_const ? " const" : "") +
                           (native.is_volatile ? " volatile" : "");
  const std::string place = "*(" + type + "*)@";
  return native.holding == Holding::kPlace ? place : "(" + type + "&&)" + place;
}

Expression Render(const std::string& pattern, const Operands& operands) {
  Expression expression;
  std::vector<std::string> texts;
  for (const Operand& operand : operands) {
    if (operand.role == Role::kSource) {
      texts.push_back(operand.text);
      continue;
    }
    const std::string name = ParameterName(expression.parameters.size());
    texts.push_back("(" + ReplaceAll(operand.text, "@", name) + ")");
    expression.parameters.push_back(operand.carrier);
  }
  for (size_t at = 0; at < pattern.size(); ++at) {
    size_t digits = 0;
    expression.text += pattern[at] != '@' ? pattern.substr(at, 1)
                                          : texts[std::stoul(pattern.substr(at + 1), &digits)];
    at += digits;
  }
  return expression;
}

// A way to offer Clojure values to C++.
struct Offer {
  bool has_c_strings;
  bool is_wide;  // boxes may be opened, functions have any signature, and longs may be enums
};
constexpr Offer kOffers[] = {{false, false}, {true, false}, {false, true}, {true, true}};

Operand Offered(Operand operand, Offer offer) {
  if (operand.role == Role::kString && offer.has_c_strings) {
    if (IsConstant(operand.node)) {
      const std::string text = ToUtf8(ConstantValue(operand.node));
      if (text.find('\0') == std::string::npos) return {Role::kSource, QuoteCpp(text)};
    }
    operand.text = FromClojure("const char*");
  }
  if (!offer.is_wide) return operand;
  if (operand.role == Role::kUnknown) operand.text = "glue$::AnyValueOrBox(@)";
  if (operand.role == Role::kOther) operand.text = FromClojure("kiln::Handle");
  if (operand.role == Role::kFunction) operand.text = "glue$::Callable(@)";
  if (operand.role == Role::kPrimitive && operand.node->type == &kPrimitiveLong &&
      !IsConstant(operand.node)) {
    operand.text = "glue$::AnyInteger(@)";
  }
  return operand;
}

bool IsStandIn(const Operand& operand) { return operand.text.starts_with("glue$::Any"); }

// By operand: the first conversion of each, or null.
std::vector<const Conversion*> ConversionsOf(const Operands& operands, const Examination& found) {
  std::vector<const Conversion*> conversions;
  size_t parameter = 0;
  for (const Operand& operand : operands) {
    const auto conversion = std::ranges::find(found.conversions, parameter, &Conversion::parameter);
    const bool has_parameter = operand.role != Role::kSource;
    conversions.push_back(has_parameter && conversion != found.conversions.end() ? &*conversion
                                                                                 : nullptr);
    parameter += has_parameter ? 1 : 0;
  }
  return conversions;
}

bool IsWhole(Sort sort) { return sort == Sort::kInteger || sort == Sort::kCharacter; }

void Inherit(Native& result, const Request& request) {
  const ast::CppObject* source = nullptr;
  for (const Operand& operand : request.operands) {
    const Native* native = operand.role == Role::kNative ? NativeOf(operand.node) : nullptr;
    if (native != nullptr && request.lineage == Lineage::kAddress) {
      result.target = native->storage;
      return;
    }
    // As in `++i` and `std::move(x)`.
    if (native != nullptr && native->type == result.type && result.holding != Holding::kScalar &&
        result.storage == nullptr && native->holding != Holding::kScalar) {
      result.storage = native->storage;
      result.target = native->target;
      return;
    }
    if (native != nullptr) source = Briefer(source, native->Reach());
    if (request.lineage != Lineage::kArguments) break;
  }
  const bool is_new = result.holding == Holding::kScalar || result.storage != nullptr;
  if (!is_new) {
    result.storage = source;
  } else if (result.type->is_view || (result.Points() && request.lineage == Lineage::kInterior)) {
    result.target = source;
  }
}

}  // namespace

struct CppAnalyzer::Resolution {
  Complaint complaint;  // of the first attempt, if all have failed
  std::string pattern = {};
  Operands operands = {};
};

std::string Placeholders(size_t first, size_t end) {
  std::string text;
  for (size_t i = first; i < end; ++i) text += (i == first ? "@" : ", @") + std::to_string(i);
  return text;
}

void CppAnalyzer::Fail(const Complaint& complaint, const std::string& hint) {
  const Refusal refusal = unit_.Explain(complaint, hint);
  analyzer_.Fail(kNil, refusal.message, refusal.hint);
}

// A name stays text, so that it may be an overloaded function, a template or a macro.
std::optional<std::string> CppAnalyzer::SourceOf(Value form) {
  if (form.IsNil()) return "nullptr";
  if (const std::optional<std::string> name = analyzer_.NameOfCpp(form))
    return Identifier(form, *name);
  const std::optional<std::string> head =
      IsSeq(form) ? analyzer_.NameOfCpp(First(form)) : std::nullopt;
  if (head == "dsl" || head == "value" || head == "type") return Describe(form);
  return std::nullopt;
}

Operand CppAnalyzer::AnalyzeOperand(Value form) {
  if (std::optional<std::string> source = SourceOf(form)) return {Role::kSource, *source};
  return OperandOf(analyzer_.AnalyzeFor(Use::kNative, form));
}

Operands CppAnalyzer::AnalyzeOperands(Values forms) {
  Operands operands;
  for (const Value form : forms) operands.push_back(AnalyzeOperand(form));
  return operands;
}

Operand CppAnalyzer::OperandOf(Node* node) {
  if (node->native != nullptr) return {Role::kNative, TextOf(*NativeOf(node)), node, node->type};
  if (IsConstant(node) && ConstantValue(node).IsNil()) return {Role::kSource, "nullptr"};
  const struct {
    const Type* primitive;
    const Type* carrier;
    std::string text;
  } primitives[] = {{&kPrimitiveLong, &kPrimitiveLong, "+@"},
                    {&kPrimitiveInt, &kPrimitiveLong, "(int)@"},
                    {&kPrimitiveShort, &kPrimitiveLong, "(short)@"},
                    {&kPrimitiveByte, &kPrimitiveLong, "(signed char)@"},
                    {&kPrimitiveDouble, &kPrimitiveDouble, "+@"},
                    {&kPrimitiveFloat, &kPrimitiveDouble, "(float)@"},
                    {&kPrimitiveBoolean, &kPrimitiveBoolean, "(bool)@"},
                    {&kPrimitiveChar, &kPrimitiveChar, FromClojure("char")}};
  const Type* type = StaticType(node);
  for (const auto& [primitive, carrier, text] : primitives) {
    if (BoxOf(type) != BoxOf(primitive)) continue;
    return {Role::kPrimitive, text, ConvertTo(node, *primitive), carrier};
  }
  if (type == &kStringType) return {Role::kString, FromClojure("std::string"), node};
  const auto is_a = [&](const Type& other) { return type != nullptr && IsSubtype(type, &other); };
  if (is_a(kIPersistentCollectionType) || is_a(kNamedType))
    return {Role::kOther, "Value$(@)", node};
  const bool is_function =
      is_a(kIFnType) || (node->kind == ast::Kind::kVarRef &&
                         !FactsOf(node->As<ast::VarRef>().var).signatures.empty());
  if (is_function) return {Role::kFunction, "glue$::AnyCallback(@)", node};
  return {Role::kUnknown, "glue$::AnyValue(@)", node};
}

CppAnalyzer::Resolution CppAnalyzer::Resolve(const Request& request) {
  Complaint first;
  for (const std::string& pattern : request.patterns) {
    // A smart pointer's own members are tried first, but are seldom what was meant.
    const bool is_indirect = first.message.find("'->' instead") != std::string::npos;
    if (is_indirect || &pattern == &request.patterns[request.plain_pattern]) first = {};
    for (const Offer offer : kOffers) {
      Operands offered;
      for (const Operand& operand : request.operands) offered.push_back(Offered(operand, offer));
      const Examination& found = unit_.Examine(Render(pattern, offered));
      Complaint complaint = found.complaint;
      const std::vector<const Conversion*> conversions = ConversionsOf(offered, found);
      for (size_t i = 0; i < offered.size() && complaint.message.empty(); ++i) {
        if (IsStandIn(offered[i]) && conversions[i] == nullptr) {
          complaint.message =
              "this takes an argument of any type, so a value of unknown type "
              "cannot be converted for it";
        }
      }
      if (complaint.message.empty()) return {{}, pattern, offered};
      // That a std::string is no C string says nothing of what is wrong.
      const bool wants_c_string =
          !offer.is_wide && first.notes.find("to 'const char *") != std::string::npos;
      if (first.message.empty() || (wants_c_string && offer.has_c_strings)) first = complaint;
    }
  }
  return {first};
}

// Throws NeedsAddress if the request would be valid were a scalar local a variable.
void CppAnalyzer::AskForAddresses(Request request) {
  const Operands original = request.operands;
  std::vector<size_t> changed;
  for (size_t i = 0; i < original.size(); ++i) {
    const Node* node = original[i].node;
    if (original[i].role != Role::kNative || node->kind != ast::Kind::kLocalRef ||
        NativeOf(node)->holding != Holding::kScalar) {
      continue;
    }
    request.operands[i].text = TextOf({.type = NativeOf(node)->type, .holding = Holding::kPlace});
    request.operands[i].carrier = &kAddress;
    changed.push_back(i);
  }
  if (changed.empty() || !Resolve(request).complaint.message.empty()) return;
  for (const size_t i : changed) {
    request.operands[i] = original[i];
    if (!Resolve(request).complaint.message.empty()) {
      throw NeedsAddress{original[i].node->As<ast::LocalRef>().local};
    }
  }
}

Node* CppAnalyzer::Apply(const Request& request) {
  auto [complaint, pattern, operands] = Resolve(request);
  if (!complaint.message.empty()) {
    AskForAddresses(request);
    const std::string said = unit_.ForPeople(complaint.message + complaint.notes);
    const auto says = [&](const char* words) { return said.find(words) != std::string::npos; };
    const bool has_unknown = std::ranges::count(request.operands, Role::kUnknown, &Operand::role);
    if (has_unknown && (says("ambiguous") || says("unknown type")))
      Fail(complaint, kHintForUnknown);
    const bool needs_variable = says("rvalue") || says("lvalue") || says("not assignable");
    Fail(complaint, needs_variable ? "A Clojure value cannot be changed. For a C++ variable, bind "
                                     "one such as (cpp/int 0) in a let."
                                   : "");
  }
  return Yield(pattern, operands, request);
}

void CppAnalyzer::Convert(Operand& operand, const Conversion& conversion) {
  const CppType& target = conversion.target;
  if (operand.role == Role::kNative) {
    const CppType& source = *NativeOf(operand.node)->type;
    if (source.sort == Sort::kInteger && IsWhole(target.sort) && target.size < source.size) {
      operand.text = FromClojure(target.spelling, operand.text);
    }
    return;
  }
  if (operand.role == Role::kString ? !target.is_text : operand.carrier == &kPrimitiveBoolean)
    return;
  if (operand.carrier == &kPrimitiveDouble && IsWhole(target.sort)) {
    analyzer_.Fail(kNil, "a double does not convert to the C++ type " + target.display,
                   "Drop its fraction with (long x).");
  }
  const bool is_string = target.is_text && target.sort == Sort::kObject && !target.is_view;
  operand.text = FromClojure(is_string ? "std::string" : target.spelling + conversion.reference);
}

// `operands` are valid in the pattern, but for their conversions.
Node* CppAnalyzer::Yield(const std::string& pattern, Operands operands, const Request& request) {
  const Examination found = unit_.Examine(Render(pattern, operands));
  if (found.type.sort == Sort::kFunction) return Yield("&(" + pattern + ")", operands, request);
  const bool is_new = found.category == Category::kPrvalue || found.is_fleeting;
  const bool is_clojure = found.type.sort == Sort::kVoid || found.type.sort == Sort::kClojure;
  Native native{.type = is_clojure ? nullptr : &unit_.TypeOf(Render(pattern, operands))};

  const std::vector<const Conversion*> conversions = ConversionsOf(operands, found);
  for (size_t i = 0; i < operands.size(); ++i) {
    if (conversions[i] != nullptr) Convert(operands[i], *conversions[i]);
    // A result that points into a string argument needs it to outlast the call.
    const bool may_point = !is_clojure && (!is_new || native.Points());
    if (may_point && operands[i].text == FromClojure("std::string")) {
      operands[i] = OperandOf(Yield("@0", {operands[i]}, {}));
    }
  }

  if (is_clojure) {
    return CallGlue(pattern, operands, found.type.sort == Sort::kVoid ? &kPrimitiveVoid : nullptr);
  }
  native.is_explicit = request.is_explicit;
  Node* node = nullptr;
  if (!is_new) {
    native.holding = found.category == Category::kLvalue ? Holding::kPlace : Holding::kTemporary;
    native.is_const = found.is_const;
    native.is_volatile = found.is_volatile;
    node = CallGlue(pattern, operands, &kAddress, "glue$::AddressOfObject((@))");
  } else if (native.IsObject()) {
    ast::CppObject& object = NewObject(*native.type);
    native.holding = Holding::kTemporary;
    native.storage = &object;
    node = Emplace(pattern, operands, *native.type, object);
  } else {
    const Type* carrier = CarrierOf(native);
    node = CallGlue(pattern, operands, carrier, std::string("(") + CarrierName(carrier) + ")(@)");
  }
  if (request.lineage != Lineage::kNone) Inherit(native, request);
  return WithNative(node, native);
}

// In `wrapper`, `@` stands for the expression.
Node* CppAnalyzer::CallGlue(const std::string& pattern, const Operands& operands,
                            const Type* result, const std::string& wrapper) {
  const Expression expression = Render(pattern, operands);
  auto* node = analyzer_.Make<ast::CppCall>(ast::Kind::kCppCall,
                                            result == &kPrimitiveVoid ? nullptr : result);
  node->glue = &unit_.Define(expression, ReplaceAll(wrapper, "@", expression.text), result);
  for (const Operand& operand : operands) {
    if (operand.role != Role::kSource) node->arguments.push_back(operand.node);
  }
  return node;
}

Node* CppAnalyzer::Emplace(const std::string& pattern, Operands operands, const NamedType& type,
                           ast::CppObject& object) {
  const std::string slot = ParameterName(Render(pattern, operands).parameters.size());
  operands.push_back({Role::kNative, "@", analyzer_.ReferToLocal(&object), &kAddress});
  return CallGlue(pattern, operands, &kAddress,
                  "glue$::EmplaceInSlot<" + type.name + ", " + std::to_string(type.size) + ", " +
                      std::to_string(type.alignment) + ">(" + slot + ", [&]() -> " + type.name +
                      " { return @; })");
}

}  // namespace kiln::cpp
