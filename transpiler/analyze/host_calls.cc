// Host interop: constructors, methods and fields.
#include <algorithm>

#include "runtime/core/host/missing.h"
#include "runtime/core/host/selector.h"
#include "runtime/core/record.h"
#include "runtime/core/text/munge.h"
#include "runtime/core/text/unicode.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/dynamic/runtime_vars.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/analyze/recovery.h"
#include "transpiler/tree/class_units.h"
#include "transpiler/tree/primitive_interfaces.h"

namespace kiln {
namespace {

using ast::Kind;
using ast::Node;
using Candidates = GcVector<const HostMember*>;

Candidates Select(HostMembers members, MemberKind kind, size_t parameter_count) {
  Candidates selected;
  for (const HostMember* member : members) {
    if (member->kind == kind && member->parameters.size == parameter_count) {
      selected.push_back(member);
    }
  }
  return selected;
}

// The methods that take these arguments, the receiver first, or else the fields.
Candidates SelectForInstance(HostMembers members, size_t argument_count, bool only_fields) {
  Candidates selected = Select(members, MemberKind::kField, argument_count);
  if (only_fields) return selected;
  const Candidates methods = Select(members, MemberKind::kMethod, argument_count);
  selected.insert(selected.begin(), methods.begin(), methods.end());
  return selected;
}

// The JVM munges the name in a `.` form. Only a member written in Clojure may need it as it is.
std::string SpellingOfStatic(const Type& type, const std::string& name) {
  const std::string bare = name.substr(name[0] == '-' ? 1 : 0);
  return FindMembers(&type, bare).empty() ? Munge(bare) : bare;
}

bool IsPlainUserType(const Type& type) {
  return IsUserType(&type) && static_cast<const UserType&>(type).form == ClassForm::kPlain;
}

bool IsPrimitiveInterface(const Type* type) {
  return type != nullptr && std::string_view(type->name).starts_with(kPrimitiveInterfacePrefix);
}

// Such as double for clojure.lang.IFn$LD. It is Object for any other type.
const Type& ResultOfPrimitiveInterface(const Type* type) {
  const std::string_view name = IsPrimitiveInterface(type) ? type->name : "O";
  return name.ends_with('L')   ? kPrimitiveLong
         : name.ends_with('D') ? kPrimitiveDouble
                               : kObjectType;
}

bool IsCertainlyTrue(const Node* node) {
  return IsConstant(node) && ascii::EqualsIgnoringCase(StrText(ConstantValue(node)), "true");
}

// The static field of a class file that `read` gives, perhaps converted, or null.
const HostMember* StaticFieldReadBy(const Node* read) {
  if (read->kind == Kind::kHostCall && IsPrimitive(read->type)) {
    const auto& call = read->As<ast::HostCall>();
    if (call.arguments.size() == 1 && !HasReceiver(*call.member)) read = call.arguments[0];
  }
  if (read->kind != Kind::kInvoke) return nullptr;
  const Node* function = read->As<ast::Invoke>().function;
  const Var* var = function->kind == Kind::kVarRef ? function->As<ast::VarRef>().var : nullptr;
  if (!IsOfClassFile(var)) return nullptr;
  for (const HostMember* member : AllMembers()) {
    if (member->function == var && member->kind == MemberKind::kStaticField) return member;
  }
  return nullptr;
}

}  // namespace

// (.method x), (Class. x), (Class/method x), (Class/.method x) and (Class/new x); else null.
Node* Analyzer::AnalyzeHostSugar(Value form) {
  const Value head = First(form);
  if (!IsSymbol(head) || FindInScope(head) != nullptr) return nullptr;
  const std::string name = NameOf(head);
  if (place_.defined_class != nullptr && StrText(head).starts_with("super/"))
    return AnalyzeSuperCall(form);
  const Type* type = FindQualifierClass(head);
  if (name.size() > 1 && name[0] == '.') {
    if (Next(form).IsNil()) Fail(form, "a call of " + name + " needs an object to call it on");
    return AnalyzeMemberCall(type, head, name.substr(1), Second(form), ItemsOf(Next(Next(form))));
  }
  if (type != nullptr) {
    const ast::Nodes arguments = AnalyzeAll(ItemsOf(Next(form)));
    return name == "new" ? Construct(*type, head, arguments)
                         : CallStatic(*type, head, name, arguments);
  }
  // As on the JVM, the qualifier of `ns/Class.` is ignored.
  if (name.size() < 2 || name.back() != '.') return nullptr;
  const Nested nested(*this, head);
  Forms operands = ItemsOf(form);
  operands[0] = WithMeta(MakeSymbol(name.substr(0, name.size() - 1)), Meta(head));
  return AnalyzeNew({form, operands, false});
}

Node* Analyzer::AnalyzeMemberCall(const Type* type, Value member, const std::string& name,
                                  Value receiver, Values arguments, bool may_be_field) {
  ast::Nodes nodes{AnalyzeFor(type == nullptr ? Use::kNative : Use::kValue, receiver)};
  if (nodes[0]->native != nullptr) {
    if (Node* call = extension().CallMember(nodes[0], member, name, arguments)) return call;
  }
  for (const Value argument : arguments) nodes.push_back(Analyze(argument));
  return CallMethod(type, member, name, nodes, may_be_field);
}

Node* Analyzer::AnalyzeDot(const Special& special) {
  ExpectOperands(special, 2, SIZE_MAX, "(. target member arguments...)");
  const bool is_nested = special.operands.size == 2 && IsSeq(special.operands[1]);
  const Forms call = ItemsOf(is_nested ? special.operands[1] : Next(Next(special.form)));
  if (call.empty() || !IsSymbol(call[0])) Fail(special.form, "the member in a . must be a symbol");
  const std::string name = NameOf(call[0]);

  const Type* type = FindClassOf(special.operands[0]);
  const Values arguments = Values(call).From(1);
  Node* node =
      type == nullptr
          ? AnalyzeMemberCall(nullptr, call[0], name, special.operands[0], arguments, !is_nested)
          : CallStatic(*type, call[0], SpellingOfStatic(*type, name), AnalyzeAll(arguments));
  return WithHint(node, HintOf(special.form));
}

Node* Analyzer::AnalyzeNew(const Special& special) {
  ExpectOperands(special, 1, SIZE_MAX, "(new Class arguments...)");
  const Value name = special.operands[0];
  const Type* type = FindClassPastLocals(name);
  const bool is_class = Attempt(environment_, [&] {
    if (type != nullptr) return;
    if (IsSymbol(name) && FindVar(name) == nullptr) FailUnresolved(name);
    Fail(name, PrText(name) + " is not the name of a class");
  });
  const ast::Nodes arguments = AnalyzeAll(special.operands.From(1));
  return is_class ? Construct(*type, name, arguments) : NewPlaceholder(place_.position);
}

// `Class/name` as a value: a static field, or else a function that calls the method.
Node* Analyzer::AnalyzeQualifiedValue(const Type& type, Value symbol) {
  const std::string name = NameOf(symbol);
  const bool is_method = name[0] == '.';
  const MemberKind kind = is_method       ? MemberKind::kMethod
                          : name == "new" ? MemberKind::kConstructor
                                          : MemberKind::kStaticMethod;
  const Signatures members = MembersNamed(&type, name.substr(is_method ? 1 : 0));
  std::set<size_t> counts;
  for (const HostMember* member : members) {
    if (member->kind == kind) counts.insert(member->parameters.size);
  }
  if (kind == MemberKind::kConstructor && IsPlainUserType(type)) {
    counts.insert(FactsOfType(&type)->fields.size());
  }
  // Only the names of a user type's methods are known, so the call finds out which arities exist.
  if (is_method && FactsOfType(&type) != nullptr &&
      (counts.empty() || !FactsOfType(&type)->type->IsMadeByDefclass()))
    counts.insert({1, 2, 3, 4, 5, 6, 7, 8});
  if (const Value tags = MetaAt(symbol, KILN_KEYWORD("param-tags")); IsVector(tags)) {
    counts = {static_cast<size_t>(Count(tags)) + (is_method ? 1 : 0)};
  }
  if (counts.empty() || !Select(members, MemberKind::kStaticField, 0).empty()) {
    return CallStatic(type, symbol, name, {});
  }

  Forms function{KILN_SYMBOL("fn*")};
  for (const size_t count : counts) {
    Forms parameters;
    for (size_t i = 0; i < count; ++i) parameters.push_back(MakeSymbol("arg" + std::to_string(i)));
    function.push_back(NewList({{NewVector(parameters), Cons(symbol, NewList(parameters))}}));
  }
  return Analyze(NewList(function));
}

Node* Analyzer::Construct(const Type& type, Value name, const ast::Nodes& arguments) {
  if (IsPlainUserType(type)) return ConstructUserType(*FactsOfType(&type), name, arguments);
  if (const TypeFacts* facts = FactsOfType(&type);
      facts != nullptr && facts->type->form >= ClassForm::kAbstract) {
    Fail(name, std::string("cannot make an instance of ") + type.name + ", which is abstract");
  }
  return CallConstructor(type, name, arguments);
}

// It takes an abstract class too, for a subclass's constructor.
Node* Analyzer::CallConstructor(const Type& type, Value name, const ast::Nodes& arguments) {
  SeekMembersOf(type.name);
  const Candidates candidates =
      Select(MembersNamed(&type, "new"), MemberKind::kConstructor, arguments.size());
  if (candidates.empty()) return NoSuchStaticMember(type, name, "new", arguments);
  if (&type == &kBooleanType && !IsCertainlyTrue(arguments[0])) {
    AdmitGap(
        kNoSuchMethodErrorType, name, "java.lang.Boolean/new",
        "Kiln has no constructor of a false Boolean",
        "On the JVM that is an object of its own, which `if` takes for true. Use Boolean/valueOf.");
  }
  return WithHint(CallOneOf(candidates, name, "new", arguments), &type);
}

Node* Analyzer::CallStatic(const Type& type, Value symbol, const std::string& name,
                           const ast::Nodes& arguments) {
  const bool is_custom_record = IsPlainUserType(type) && IsCustomRecord(*FactsOfType(&type)->type);
  if ((type.kind == TypeKind::kRecord || is_custom_record) && name == "create" &&
      arguments.size() == 1) {
    return NewPrimitiveCall("RecordFromMap", {Constant(ClassValue(type)), arguments[0]},
                            place_.position);
  }
  if (IsPlainUserType(type) && name == "getBasis" && arguments.empty()) {
    Forms names;
    for (const FieldFacts& field : FactsOfType(&type)->fields) names.push_back(field.name);
    if (is_custom_record) names.resize(names.size() - kCustomRecordFields);
    return Constant(NewVector(names));
  }
  const Signatures members = MembersNamed(&type, name);
  Candidates candidates = Select(members, MemberKind::kStaticMethod, arguments.size());
  if (candidates.empty()) candidates = Select(members, MemberKind::kStaticField, arguments.size());
  if (candidates.empty()) return NoSuchStaticMember(type, symbol, name, arguments);
  return CallOneOf(candidates, symbol, name, arguments);
}

// `type` is the class that the call names, if any. A `name` that begins with '-' is a field's.
// Otherwise any method of the name comes before a field.
Node* Analyzer::CallMethod(const Type* type, Value symbol, std::string name,
                           const ast::Nodes& arguments, bool may_be_field) {
  may_be_field = may_be_field && arguments.size() == 1;
  const bool only_fields = may_be_field && name.size() > 1 && name[0] == '-';
  if (only_fields) name.erase(0, 1);
  if (type == nullptr) type = BoxOf(StaticType(arguments[0]));
  const Value keyword = MakeKeyword(name);

  const TypeFacts* user_type = FactsOfType(type);
  if (name == "invokePrim" && user_type == nullptr) {
    // A function takes boxes for any of its arities. Any other object has a method of this name.
    const Nested nested(*this);
    auto* let = Make<ast::Let>(Kind::kLet);
    ast::Nodes checked = arguments;
    if (IsPrimitiveInterface(type)) checked[0] = CastTo(checked[0], *type, false);
    const ast::Locals locals = BindAll(checked, *let);
    Forms call;
    for (const ast::Local* local : locals) call.push_back(local->name);
    auto* choice = Make<ast::If>(Kind::kIf);
    choice->test = Analyze(NewList({{KILN_SYMBOL("clojure.core/fn?"), call[0]}}));
    choice->then = Analyze(NewList(call));
    choice->otherwise = CallAtRunTime({}, keyword, true, ReferToAll(locals));
    let->body = choice;
    return WithResultType(let, ResultOfPrimitiveInterface(type));
  }
  if (user_type != nullptr && user_type->type->form != ClassForm::kPlain) {
    const Candidates own =
        SelectForInstance(MembersNamed(type, name), arguments.size(), only_fields);
    if (!own.empty()) return CallOneOf(own, symbol, name, arguments);
  }
  if (user_type != nullptr) {
    // A method of the name may have other arities only, which the call finds out at run time.
    const auto is_named = [&](Value method) { return IsSameMemberName(method, keyword); };
    const bool may_be_method = std::ranges::any_of(user_type->method_names, is_named) ||
                               !Select(FindMembers(type, name), MemberKind::kMethod, 1).empty();
    if (only_fields || (may_be_field && !may_be_method)) {
      if (Node* field = FindUserField(*user_type, name, arguments[0])) return field;
    }
    Node* call = only_fields ? nullptr : CallUserMethod(*user_type, symbol, name, arguments);
    if (call != nullptr) return call;
  } else if (type != nullptr) {
    Candidates own = SelectForInstance(MembersNamed(type, name), arguments.size(), only_fields);
    if (!own.empty()) {
      std::erase_if(own, [&](const HostMember* member) { return member->kind != own[0]->kind; });
      return CallOneOf(own, symbol, name, arguments);
    }
    if (type->IsColdInterface() && !only_fields) {
      if (Node* call = CallJvmMethod(*type, symbol, name, arguments)) return call;
    }
  }

  // As with the JVM's reflection, the object may have more members than its static type.
  const Candidates candidates =
      SelectForInstance(MembersNamed(nullptr, name), arguments.size(), only_fields);
  const auto is_within = [&](const HostMember* member) { return IsSubtype(member->owner, type); };
  if (candidates.empty() && !IsUserMemberName(keyword)) SeekMembers(name, true);
  bool may_exist = type == nullptr || type == &kObjectType || user_type != nullptr;
  if (user_type != nullptr && user_type->type->IsMadeByDefclass()) {
    // The subclass that has the member may be in a class file that nothing has named yet.
    const bool may_have_unread_subclass =
        user_type->type->MayHaveSubclasses() && StrText(user_type->ns) == kClassFilesNamespace;
    may_exist =
        may_have_unread_subclass || IsUserMemberName(keyword) || !MembersNamed(type, name).empty();
  } else if (!may_exist) {
    const bool is_class = type->kind == TypeKind::kClass || type->kind == TypeKind::kArray;
    may_exist = is_class ? std::any_of(candidates.begin(), candidates.end(), is_within) ||
                               IsMethodOfSubclass(*type, keyword)
                         : !candidates.empty() || IsUserMethodName(keyword);
  }
  if (!may_exist) {
    if (Node* failure = NoSuchInstanceMember(*type, symbol, name, arguments)) return failure;
  } else if (candidates.empty() && !IsUserMemberName(keyword) &&
             CurrentNamespace() != CoreNamespace()) {
    WarnOfUnknownMember(symbol, name, arguments.size() - 1);
  }
  if (user_type == nullptr) WarnOfReflection(symbol, name, "Give the object a type hint.");
  return CallAtRunTime(candidates, only_fields ? FieldSelector(name) : keyword, true, arguments);
}

// Null unless the static types single out a signature that the program declares.
Node* Analyzer::CallUserMethod(const TypeFacts& facts, Value symbol, const std::string& name,
                               const ast::Nodes& arguments) {
  Signatures signatures = SignaturesOf(facts, name, arguments.size());
  const bool is_overloaded = signatures.size() > 1;
  KeepTagged(signatures, symbol);
  const HostMember* chosen = signatures.empty() ? nullptr : Choose(signatures, arguments);
  if (chosen == nullptr) return nullptr;

  ast::Nodes converted = arguments;
  for (size_t i = 1; i < converted.size(); ++i) {
    const Type& parameter = *chosen->parameters[i];
    // The method itself casts the objects.
    if (IsPrimitive(&parameter))
      converted[i] = ConvertDeclared(converted[i], parameter, IsMathUnchecked());
  }
  const Value selector = is_overloaded ? OverloadSelector(chosen->name, chosen->parameters.From(1))
                                       : MakeKeyword(name);
  Node* call =
      CallAtRunTime(SelectForInstance(MembersNamed(facts.type, name), arguments.size(), false),
                    selector, true, converted);
  return WithResultType(call, *chosen->result);
}

// For a method of `interface` that is no member of it in Kiln, so that the receiver's class must
// supply it. Null if the JVM has no such method. A default that no known class overrides is a gap.
Node* Analyzer::CallJvmMethod(const Type& interface, Value symbol, const std::string& name,
                              const ast::Nodes& arguments) {
  std::vector<const JvmMethod*> methods = FindJvmMethods(&interface, name);
  std::erase_if(methods, [&](const auto* one) { return one->parameters.size != arguments.size(); });
  if (methods.empty()) return nullptr;
  const Value keyword = MakeKeyword(name);
  Candidates candidates = SelectForInstance(MembersNamed(nullptr, name), arguments.size(), false);
  std::erase_if(candidates, [&](const HostMember* one) {
    return one->is_supplied && !IsSubtype(one->owner, &interface);
  });
  if (candidates.empty() && !IsUserMethodName(keyword) &&
      std::ranges::none_of(methods, &JvmMethod::is_abstract)) {
    return NoSuchInstanceMember(interface, symbol, name, arguments);
  }
  const HostMember* chosen = Choose({methods.begin(), methods.end()}, arguments);
  if (chosen == nullptr) return CallAtRunTime(candidates, keyword, true, arguments);
  // The arguments alone may fit another overload too: a function is a Runnable and a Callable.
  const Value selector =
      methods.size() > 1 ? OverloadSelector(name, chosen->parameters.From(1)) : keyword;
  ast::Nodes adapted = arguments;
  for (size_t i = 1; i < adapted.size(); ++i)
    adapted[i] = AdaptTo(adapted[i], *chosen->parameters[i]);
  if (candidates.empty()) {
    return WithResultType(CallAtRunTime(candidates, selector, true, adapted), *chosen->result);
  }
  // The receiver's own method is far likelier than a built-in class's namesake, and quicker found.
  const Nested nested(*this);
  auto* let = Make<ast::Let>(Kind::kLet);
  const ast::Locals locals = BindAll(adapted, *let);
  const ast::Nodes key{ReferToLocal(locals[0]), Constant(selector),
                       Constant(Fixnum(std::ssize(locals)))};
  ast::Local* found = BindAll({NewPrimitiveCall("FindOwnMethod", key, place_.position)}, *let)[0];
  auto* own_call = Make<ast::Invoke>(Kind::kInvoke);
  own_call->function = ReferToLocal(found);
  own_call->arguments = ReferToAll(locals);
  auto* choice = Make<ast::If>(Kind::kIf);
  choice->test = ReferToLocal(found);
  choice->then = own_call;
  choice->otherwise = CallAtRunTime(candidates, selector, true, ReferToAll(locals));
  let->body = choice;
  return WithResultType(let, *chosen->result);
}

void Analyzer::WarnOfReflection(Value symbol, const std::string& name, const char* hint) {
  if (!DerefVar(var_warn_on_reflection).IsTruthy()) return;
  Warn(symbol, "the call of " + name + " is resolved at run time", hint);
}

// Null unless `read` reads a built-in field that has a setter: a method of the same name.
Node* Analyzer::AssignToStaticField(const Node* read, Node* value) {
  if (const HostMember* own = StaticFieldReadBy(read)) {
    const Candidates setters =
        Select(FindMembers(own->owner, own->name), MemberKind::kStaticMethod, 1);
    // A method of the class's own may have the name too.
    const bool has_setter = !setters.empty() && setters[0]->function != nullptr &&
                            ToUtf8(setters[0]->function->name).starts_with("$set-");
    return has_setter ? CallChosen(*setters[0], kNil, {value}) : nullptr;
  }
  if (read->kind != Kind::kHostCall) return nullptr;
  const HostMember& field = *read->As<ast::HostCall>().member;
  if (!IsField(field)) return nullptr;
  ast::Nodes arguments = read->As<ast::HostCall>().arguments;
  arguments.push_back(value);
  const MemberKind kind = HasReceiver(field) ? MemberKind::kMethod : MemberKind::kStaticMethod;
  const Candidates setters = Select(FindMembers(field.owner, field.name), kind, arguments.size());
  return setters.empty() ? nullptr : NewHostCall(*setters[0], arguments, place_.position);
}

}  // namespace kiln
