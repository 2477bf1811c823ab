// Calls of methods and constructors.
#include <algorithm>

#include "runtime/core/host/missing.h"
#include "runtime/dynamic/jvm_table.h"
#include "transpiler/bytecode/translator.h"

namespace kiln::bytecode {
namespace {

using ast::Kind;
using ast::Node;

// An interface may declare these again, but every object has them without a table.
bool IsMethodOfObject(const Method& method) {
  return (method.name == "toString" && method.descriptor == "()Ljava.lang.String;") ||
         (method.name == "hashCode" && method.descriptor == "()I") ||
         (method.name == "equals" && method.descriptor == "(Ljava.lang.Object;)Z");
}

// Whether a superclass that is written in Clojure has the method, and nothing may override it.
bool HasFinalMethod(const Type& base, const std::string& name, size_t arity) {
  const auto is_it = [&](const HostMember* member) { return member->parameters.size == arity; };
  JvmMembers declared = FindJvmMembers(base, name);
  std::erase_if(declared, std::not_fn(is_it));
  return HasUserMethods(&base) && declared.size() == 1 && declared[0]->is_final &&
         std::ranges::any_of(FindMembers(&base, name), [&](const HostMember* member) {
           return is_it(member) && member->function != nullptr;
         });
}

}  // namespace

// They have no effects, so the tree may hold each in several places.
ast::Nodes Translator::PopArguments(const MethodType& type, const JavaMethod* callee) {
  ast::Nodes arguments(type.parameters.size());
  for (size_t i = arguments.size(); i-- > 0;) {
    const std::string& parameter = type.parameters[i];
    Operand argument = Pop(KindOf(parameter));
    if (callee != nullptr && TrustsParameters(*callee)) Prove(argument, TrustedClassOf(parameter));
    arguments[i] = ReadAs(argument, TypeOfDescriptor(parameter));
  }
  return arguments;
}

Node* Translator::CallDirectly(const JavaMethod& callee, const ast::Nodes& arguments) {
  auto* function = Make<ast::VarRef>(Kind::kVarRef);
  function->var = callee.member.function;
  auto* call = Make<ast::Invoke>(Kind::kInvoke, callee.function->arities[0]->result);
  call->function = function;
  call->arguments = arguments;
  return call;
}

// A method trusts its receiver, which takes the place of the first argument.
Node* Translator::CallOn(const Operand& receiver, const JavaMethod& callee, ast::Nodes arguments) {
  arguments[0] = ReadReceiver(receiver, callee.owner->type());
  return CallDirectly(callee, arguments);
}

// Clojure code may extend any class that is not final, so the most that is known is a likely class.
Node* Translator::CallVirtually(const Operand& receiver, const JavaMethod& callee,
                                const JavaClass& named, const ast::Nodes& arguments) {
  if (callee.Has(kFinal | kPrivate)) return CallOn(receiver, callee, arguments);
  if (callee.Has(kAbstract) && IsMethodOfObject(callee)) {
    return host_.CallMethod(kObjectType, callee.name, arguments);
  }
  if (named.file.Has(kFinal)) {
    ast::Nodes checked = arguments;
    checked[0] = ReadReceiver(receiver, named.type());
    return CallDirectly(callee, checked);
  }
  if (receiver.proof.Shows(named.type())) {
    Bind(Primitive("AssumeObject", {ReadReceiver(receiver, named.type())}), 'V');
  }
  auto* found = Make<ast::Invoke>(Kind::kInvoke);
  found->function = Primitive("RequireJavaMethod", {Read(receiver), Literal(SelectorOf(callee)),
                                                    Literal(Fixnum(std::ssize(arguments))),
                                                    Literal(ClassValue(named.type()))});
  found->arguments = arguments;
  const Type* result = callee.function->arities[0]->result;
  Node* call = result != nullptr ? ConvertTo(found, *result) : found;
  if (named.blank == nullptr || callee.Has(kAbstract)) return call;

  auto* is_exact = Make<ast::InstanceOf>(Kind::kInstanceOf, &kPrimitiveBoolean);
  is_exact->tested = &named.type();
  is_exact->is_exact = true;
  is_exact->value = arguments[0];
  auto* choice = Make<ast::If>(Kind::kIf, result);
  choice->test = is_exact;
  choice->then = CallDirectly(callee, arguments);
  choice->otherwise = call;
  return choice;
}

Node* Translator::Invoke(const Instruction& instruction) {
  const Constant& member = *instruction.constant;
  const bool is_static = instruction.op == Op::kInvokeStatic;
  const bool is_special = instruction.op == Op::kInvokeSpecial;
  if (member.name == kConstructorName && is_special) return InvokeConstructor(member);
  if (member.name.starts_with('<') && !method_.is_generated)
    Damaged("its code calls an initialiser");
  const MethodType type = ParseMethodType(member.descriptor);
  const Type* named = &TypeNamed(member.owner);
  if (Node* refusal = RefuseIfMissing(*named)) return refusal;
  // A call of `super` starts at the superclass, whichever ancestor it names.
  const Type* superclass = owner_.type().superclass;
  if (is_special && named->kind != TypeKind::kInterface && IsSubtype(superclass, named)) {
    named = superclass;
  }
  const JavaClass* start = FindJavaClass(*named);
  const auto [callee, outside] = start != nullptr
                                     ? ResolveMethod(*start, member.name, member.descriptor)
                                     : FoundMethod{nullptr, named};
  ast::Nodes arguments = PopArguments(type, callee);
  const Operand receiver = is_static ? Operand{} : Pop('L');
  if (!is_static) arguments.insert(arguments.begin(), ReadAs(receiver, kObjectType));
  Node* call = nullptr;
  if (outside != nullptr) {
    const bool is_direct =
        is_special || (start != nullptr && HasFinalMethod(*outside, member.name, arguments.size()));
    call = is_static   ? host_.CallStatic(*outside, member.name, arguments)
           : is_direct ? host_.CallInherited(*outside, member.name, arguments)
                       : host_.CallMethod(*outside, member.name, arguments);
  } else if (callee == nullptr || callee->Has(kStatic) != is_static || callee->is_constructor()) {
    return FailToLink(kNoSuchMethodErrorType, member, "no class has the method");
  } else {
    call = is_static    ? CallDirectly(*callee, arguments)
           : is_special ? CallOn(receiver, *callee, arguments)
                        : CallVirtually(receiver, *callee, *start, arguments);
  }
  PushResult(call, type.result, callee != nullptr && HasTrustedResult(*callee));
  return nullptr;
}

// From here on, every copy of the blank is the object that the constructor yields.
Node* Translator::InvokeConstructor(const Constant& member) {
  const Type& type = TypeNamed(member.owner);
  const JavaClass* made = FindJavaClass(type);
  const JavaMethod* callee =
      made != nullptr ? ResolveMethod(*made, member.name, member.descriptor).method : nullptr;
  ast::Nodes arguments = PopArguments(ParseMethodType(member.descriptor), callee);
  const Operand blank = PopMaybeUnbuilt('L');
  const bool is_this = blank.unbuilt == Operand::kUnbuiltThis;
  const bool fits = is_this
                        ? member.owner == owner_.file.name || member.owner == owner_.file.superclass
                        : blank.unbuilt != Operand::kBuilt &&
                              member.owner == method_.code[blank.unbuilt].constant->owner;
  if (!fits) Damaged("its code calls a constructor on the wrong object");

  Node* call = nullptr;
  if (made != nullptr) {
    if (callee == nullptr)
      return FailToLink(kNoSuchMethodErrorType, member, "no class has the method");
    arguments.insert(arguments.begin(), Read(blank));
    call = CallDirectly(*callee, arguments);
  } else {
    call = is_this ? host_.Initialize(*owner_.type().superclass, Read(blank), arguments)
                   : host_.Construct(type, arguments);
  }
  Operand object = Bind(call, 'L');
  object.proof = blank.proof;
  for (GcVector<Operand>* operands : {&frame_.locals, &frame_.stack}) {
    std::ranges::replace_if(
        *operands, [&](const Operand& one) { return one.unbuilt == blank.unbuilt; }, object);
  }
  return nullptr;
}

}  // namespace kiln::bytecode
