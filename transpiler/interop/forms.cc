// The forms that use C++: calls, constructors, members, operators and the special forms of `cpp/`.
#include <algorithm>

#include "transpiler/interop/cpp_analyzer.h"

namespace kiln::cpp {
namespace {

using ast::Kind;
using ast::Node;
using Role = Operand::Role;

bool IsAmong(const std::string& name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// The reader takes ^ and ~ for itself, so those go by C++'s other names for them.
bool IsUnary(const std::string& name) {
  return IsAmong(name, {"+", "-", "*", "&", "!", "compl", "++", "--"});
}
bool IsAssignment(const std::string& name) {
  return IsAmong(name, {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "xor_eq", "<<=", ">>="});
}
bool IsComparison(const std::string& name) {
  return IsAmong(name, {"==", "!=", "<", "<=", ">", ">=", "<=>"});
}
// These take two operands or more, from the left.
bool IsChained(const std::string& name) {
  return IsAmong(name, {"+", "-", "*", "/", "%", "&", "|", "xor", "<<", ">>", "&&", "||", "aget"});
}

// The standard library's members that return a pointer into their own object.
bool GivesInterior(const std::string& method) {
  return IsAmong(method, {"data", "c_str", "get", "begin", "end", "cbegin", "cend", "what"});
}

bool IsClojureObject(const Operand& operand) {
  return operand.role != Role::kSource && operand.role != Role::kNative &&
         operand.role != Role::kPrimitive;
}

}  // namespace

Node* CppAnalyzer::AnalyzeSymbol(Value symbol, const std::string& name) {
  const std::string text = Identifier(symbol, name);
  if (IsType(text)) {
    analyzer_.Fail(symbol, StrText(symbol) + " is a C++ type, and not a value",
                   "Make an object of it with (" + StrText(symbol) + ".).");
  }
  return Apply({{"@0"}, {{Role::kSource, text}}});
}

Node* CppAnalyzer::AnalyzeList(Value form, const std::string& name, Values operands) {
  const Value head = First(form);
  if (IsSeq(head)) return Call(Describe(head), false, operands);
  if (Node* node = AnalyzeSpecial(form, name, operands)) return node;
  if (Node* node = AnalyzeOperator(form, name, operands)) return node;
  const bool constructs = name.ends_with('.');
  return Call(Identifier(head, name.substr(0, name.size() - constructs)), constructs, operands);
}

Node* CppAnalyzer::AnalyzeSpecial(Value form, const std::string& name, Values operands) {
  const auto expect = [&](size_t least, size_t most, const std::string& usage) {
    analyzer_.ExpectOperands({form, operands, false}, least, most,
                             ("(cpp/" + name + " " + usage + ")").c_str());
  };
  if (name == "include" || name == "raw") {
    expect(1, name == "raw" ? 1 : SIZE_MAX, "\"text\"");
    for (const Value operand : operands) {
      if (!IsString(operand)) analyzer_.Fail(operand, name + " takes a literal string");
      const std::string text = ToUtf8(operand);
      unit_.Declare(
          name == "raw" ? text : "#include " + (text.starts_with('<') ? text : '"' + text + '"'));
    }
    return analyzer_.Constant(kNil);
  }
  if (name == "dsl" || name == "value" || name == "type") {
    expect(1, 1, "description");
    const std::string text = Describe(form);
    if (name == "type" || IsType(text)) {
      analyzer_.Fail(form, "this is a C++ type, and not a value", "Call it to make an object.");
    }
    return Apply({{"@0"}, {{Role::kSource, text}}, Lineage::kNone, true});
  }
  if (name == "cast" || name == "unsafe-cast") {
    expect(2, 2, "type value");
    const std::string type = DescribeType(operands[0]);
    const Operand value = AnalyzeOperand(operands[1]);
    if (name == "cast") return Construct(type, {value}, false);
    // A string has no bytes of its own to point to, so it is first made a C string.
    const char* pattern =
        value.role == Role::kString ? "glue$::ImplicitlyAs<const char*>(@0)" : "@0";
    return Apply({{"(" + type + ")" + pattern}, {value}, Lineage::kNone, true});
  }
  if (name == "new") {
    expect(1, SIZE_MAX, "type arguments...");
    const std::string type = DescribeType(operands[0]);
    return Construct(type, AnalyzeOperands(operands.From(1)), true);
  }
  if (name == "delete") {
    expect(1, 1, "pointer");
    const Operand pointer = AnalyzeOperand(operands[0]);
    if (IsClojureObject(pointer)) {
      analyzer_.Fail(operands[0], "cpp/delete takes a C++ pointer, and not a Clojure value",
                     "Open a box with (cpp/unbox (:* type) box).");
    }
    if (pointer.role == Role::kNative && NativeOf(pointer.node)->target != nullptr) {
      analyzer_.Fail(operands[0],
                     "this points into an object on the stack, so it cannot be deleted");
    }
    return Apply({{"delete @0"}, {pointer}});
  }
  if (name == "box") {
    expect(1, 1, "pointer");
    return AnalyzeBox(operands[0]);
  }
  if (name == "unbox") {
    expect(2, 2, "(:* type) box");
    const std::string type = DescribeType(operands[0]);
    if (unit_.Examine({"glue$::Named<" + type + ">()"}).type.sort != Sort::kPointer) {
      analyzer_.Fail(operands[0], "a box holds a pointer, and this is no pointer type",
                     "Write (:* type).");
    }
    const Operand box{Role::kOther, "@", analyzer_.Analyze(operands[1])};
    return Apply({{"glue$::Unbox<" + type + ">(@0)"}, {box}});
  }
  return nullptr;
}

Node* CppAnalyzer::AnalyzeBox(Value form) {
  Node* pointer = analyzer_.AnalyzeFor(Use::kNative, form);
  const Native* native = NativeOf(pointer);
  if (native != nullptr && native->Reach() != nullptr) {
    FailToOutlive(*native->Reach(), "in a box, which Clojure data can keep");
  }
  if (native == nullptr || native->type->sort != Sort::kPointer) {
    analyzer_.Fail(form, "cpp/box takes a C++ pointer", "Make the object with cpp/new.");
  }
  return CallGlue("glue$::Box(@0)", {OperandOf(pointer)}, nullptr);
}

Node* CppAnalyzer::AnalyzeOperator(Value form, const std::string& name, Values operands) {
  const bool is_binary = IsChained(name) || IsAssignment(name) || IsComparison(name);
  if (!is_binary && !IsUnary(name)) return nullptr;
  const size_t most = IsChained(name) ? SIZE_MAX : is_binary ? 2 : 1;
  analyzer_.ExpectOperands({form, operands, false}, IsUnary(name) ? 1 : 2, most,
                           is_binary ? "with two operands" : "with one operand");
  if (name == "&&" || name == "||") return AnalyzeLogical(name == "&&", operands);

  Operand left = AnalyzeOperand(operands[0]);
  if (operands.size == 1) {
    return Apply({{name + " @0"}, {left}, name == "&" ? Lineage::kAddress : Lineage::kInterior});
  }
  if (IsAssignment(name)) return Assign(left, name, AnalyzeOperand(operands[1]));
  Node* result = nullptr;
  for (const Value right : operands.From(1)) {
    result = Apply({{name == "aget" ? "@0[@1]" : "@0 " + name + " @1"},
                    {left, AnalyzeOperand(right)},
                    Lineage::kInterior});
    left = OperandOf(result);
  }
  return result;
}

// Glue would evaluate every operand, so these become conditionals.
Node* CppAnalyzer::AnalyzeLogical(bool is_and, Values operands) {
  const size_t mark = analyzer_.objects().Mark();
  const Operand first = AnalyzeOperand(operands[0]);
  const char* pattern = IsClojureObject(first) ? "glue$::ImplicitlyAs<bool>(@0)" : "bool(@0)";
  Node* truth = analyzer_.Finish(Apply({{pattern}, {first}}), Use::kValue, mark);
  if (operands.size == 1) return truth;
  auto* node = analyzer_.Make<ast::If>(Kind::kIf, &kPrimitiveBoolean);
  node->test = truth;
  node->then = AnalyzeLogical(is_and, operands.From(1));
  node->otherwise = ConvertTo(analyzer_.Constant(BoxBoolean(!is_and)), kPrimitiveBoolean);
  if (!is_and) std::swap(node->then, node->otherwise);
  return node;
}

Node* CppAnalyzer::Assign(const Operand& target, const std::string& operation,
                          const Operand& value) {
  Request request{{"@0 " + operation + " @1"}, {target, value}, Lineage::kReceiver};
  if (value.role == Role::kUnknown || value.role == Role::kFunction) {
    request.patterns.insert(
        request.patterns.begin(),
        "@0 " + operation + " glue$::ImplicitlyAs<std::remove_cvref_t<decltype(@0)>>(@1)");
    request.plain_pattern = 1;
  }
  return Apply(request);
}

Node* CppAnalyzer::Assign(Node* target, Value value) {
  Operand place = OperandOf(target);
  if (target == latest_field_.result) {
    place = OperandOf(latest_field_.receiver);
    place.text = "(" + place.text + ")" + ToUtf8(latest_field_.access);
  }
  return Assign(place, "=", AnalyzeOperand(value));
}

Node* CppAnalyzer::Call(const std::string& callee, bool must_be_type, Values arguments) {
  if (IsType(callee)) return Construct(callee, AnalyzeOperands(arguments), false);
  if (must_be_type && unit_.Examine({"sizeof(struct " + callee + ")"}).complaint.message.empty()) {
    return Construct("struct " + callee, AnalyzeOperands(arguments), false);
  }
  // This is also how a class template deduces its arguments.
  Operands operands = AnalyzeOperands(arguments);
  operands.insert(operands.begin(), {Role::kSource, callee});
  return Apply({{"@0(" + Placeholders(1, operands.size()) + ")"},
                operands,
                Lineage::kArguments,
                must_be_type});
}

Node* CppAnalyzer::CallObject(Node* function, Values arguments) {
  Operands operands = AnalyzeOperands(arguments);
  operands.insert(operands.begin(), OperandOf(function));
  return Apply({{"@0(" + Placeholders(1, operands.size()) + ")"}, operands});
}

Node* CppAnalyzer::Construct(const std::string& type, Operands operands, bool is_on_heap) {
  const bool is_one_name = type.find(' ') == std::string::npos;
  const std::string name = is_one_name ? type : "glue$::Named<" + type + ">";
  if (operands.empty() && !is_on_heap && type.ends_with("]>")) {
    const Operand holder = OperandOf(Apply({{"glue$::ArrayHolder<" + type + ">()"}}));
    return Apply({{"@0.items$"}, {holder}, Lineage::kInterior, true});
  }
  Request request{{}, operands, is_on_heap ? Lineage::kNone : Lineage::kInterior, true};
  const auto add = [&](const std::string& arguments) {
    // With one argument, `T(x)` would be a C cast, which converts between any two pointers.
    request.patterns.push_back(is_on_heap ? "new " + name + "(" + arguments + ")"
                               : operands.size() == 1
                                   ? "static_cast<" + type + ">(" + arguments + ")"
                                   : name + "(" + arguments + ")");
  };
  if (operands.size() == 1 && operands[0].role != Role::kNative) {
    if (operands[0].carrier == &kPrimitiveDouble) add("glue$::TruncatedTo<" + type + ">(@0)");
    if (operands[0].role != Role::kSource) add("glue$::ImplicitlyAs<" + type + ">(@0)");
  }
  add(Placeholders(0, operands.size()));
  request.plain_pattern = request.patterns.size() - 1;
  return Apply(request);
}

Node* CppAnalyzer::CallMember(Node*& receiver, Value member, const std::string& name,
                              Values arguments) {
  const Native& native = *NativeOf(receiver);
  const bool is_field = name.starts_with('-');
  const bool is_pointer = native.type->sort == Sort::kPointer;
  const bool has_members = native.type->is_text ? !is_pointer && HasMember(*native.type, name)
                                                : is_pointer || native.IsObject();
  if (!has_members || (native.throwable != nullptr && !HasMember(*native.type, name))) {
    receiver = ToClojure(receiver);
    return nullptr;
  }
  if (is_field && !arguments.empty()) analyzer_.Fail(member, "a field takes no arguments");

  const std::string identifier = Identifier(member, name.substr(is_field ? 1 : 0));
  Request request{{}, AnalyzeOperands(arguments)};
  request.operands.insert(request.operands.begin(), OperandOf(receiver));
  request.lineage = GivesInterior(identifier) ? Lineage::kInterior : Lineage::kReceiver;
  for (const std::string access : {".", "->"}) {
    if (is_pointer && access == ".") continue;
    const std::string read = "@0" + access + identifier;
    if (!is_field)
      request.patterns.push_back(read + "(" + Placeholders(1, arguments.size + 1) + ")");
    if (arguments.empty()) request.patterns.push_back(read);
  }
  Node* result = Apply(request);
  if (is_field && result->native != nullptr && NativeOf(result)->holding == Holding::kScalar) {
    latest_field_ = {result, receiver, NewString((is_pointer ? "->" : ".") + identifier)};
  }
  return result;
}

bool CppAnalyzer::HasMember(const NamedType& type, const std::string& name) {
  const std::string member = name.substr(name.starts_with('-') ? 1 : 0);
  const Examination& found = unit_.Examine({"&" + type.name + "::" + member});
  return !found.complaint.message.starts_with("no member named") && type.spelling.back() != ']';
}

void CppAnalyzer::AnalyzeCatch(Values clause, ast::Try& attempt) {
  const std::string type = "<std::remove_reference_t<" + DescribeType(clause[1]) + ">>(@0)";
  ast::Local* throwable = analyzer_.NewLocal(clause[2]);
  throwable->type = &kThrowableType;
  analyzer_.Bind(throwable);
  const auto operand = [&] {
    return Operands{{Role::kOther, "@", analyzer_.ReferToLocal(throwable)}};
  };
  Node* test = CallGlue("glue$::IsCaught" + type, operand(), &kPrimitiveBoolean);

  const size_t mark = analyzer_.objects().Mark();
  const Operand caught = OperandOf(Apply({{"glue$::Caught" + type}, operand()}));
  Node* exception = Apply({{"*@0"}, {caught}, Lineage::kInterior});
  auto* let = analyzer_.Make<ast::Let>(Kind::kLet);
  let->bindings.push_back(analyzer_.AnalyzeBinding(clause[2], exception, false));
  if (ast::Local* local = let->bindings[0].local; local->native != nullptr) {
    auto* native = GcNew<Native>(*NativeOf(local));
    if (native->IsObject() && !native->type->is_text) native->throwable = throwable;
    local->native = native;
  }
  let->body = analyzer_.AnalyzeBody(clause.From(3), false);
  Node* body = analyzer_.Enclose(let, mark, analyzer_.objects().Mark());
  attempt.catches.push_back({&kPrimitiveVoid, throwable, body, test});
}

}  // namespace kiln::cpp
