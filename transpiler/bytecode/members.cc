// Declaring the fields and methods of a class, and the members through which Clojure code uses it.
#include <algorithm>

#include "runtime/core/host/reflection.h"
#include "runtime/dynamic/clojure_members.h"
#include "runtime/dynamic/reflect/class_files.h"
#include "transpiler/bytecode/assembler.h"
#include "transpiler/bytecode/java_class.h"
#include "transpiler/bytecode/simplify.h"
#include "transpiler/tree/forms.h"
#include "transpiler/tree/nodes.h"

namespace kiln::bytecode {
namespace {

using Role = JavaMethod::Role;

constexpr int kHelper = kStatic | kPrivate | kSynthetic;

struct DeferredMethod : ast::DeferredBody {
  JavaMethod* method;
};

void TranslateDeferred(ast::Arity& arity) {
  Translate(*static_cast<DeferredMethod*>(arity.deferred)->method);
}

// The name depends only on the class file, since other targets link to it.
Var* DefineVar(JavaClass& owner, const std::string& name, ast::Fn* value) {
  ClassUnit& unit = *owner.unit;
  const std::string stem = owner.file.name.substr(unit.classes[0]->file.name.size()) + name;
  std::string unique = stem;
  for (int n = 2; !unit.var_names.insert(unique).second; ++n)
    unique = stem + "-" + std::to_string(n);

  const Position position = value != nullptr ? value->position : Position{1, 1};
  auto* definition = NewNode<ast::Def>(ast::Kind::kDef, position, &kVarType);
  definition->var = NewVar(unit.analyzed->ns_name, NewString(unique));
  definition->value = value;
  static const Value meta = NewArrayMap({{KILN_KEYWORD("private"), kTrue}});
  definition->meta = NewConstant(meta, position);
  unit.analyzed->forms.push_back(definition);
  AddClassFileVar(definition->var);
  return definition->var;
}

// A stack trace splits the name at "::", and leaves out a method whose name then begins with ":".
ast::Fn* NewFunction(JavaMethod& method) {
  const Position position{std::max(1, method.code.empty() ? 0 : method.code[0].line), 1};
  auto* arity = GcNew<ast::Arity>();
  for (const Type* type : method.parameters) {
    const int slot = static_cast<int>(arity->parameters.size()) + 1;
    arity->parameters.push_back(GcNew<ast::Local>(MakeSymbol("argument" + std::to_string(slot)),
                                                  IsPrimitive(type) ? type : nullptr, nullptr,
                                                  slot));
  }
  const Type* result = method.member.result;
  arity->result = IsPrimitive(result) && result != &kPrimitiveVoid ? result : nullptr;
  arity->position = position;
  arity->deferred =
      GcNew<DeferredMethod>(ast::DeferredBody{.translate = TranslateDeferred}, &method);

  auto* function = NewNode<ast::Fn>(ast::Kind::kFn, position, &kAFunctionType);
  function->class_name =
      NewString(method.owner->file.name + (method.is_generated ? ":::" : "::") + method.name);
  function->arities.push_back(arity);
  return function;
}

JavaMethod& AddHelper(JavaClass& owner, Role role, const std::string& name) {
  JavaMethod& helper = AddMethod(owner, Assembler(kHelper, name, "()Ljava.lang.Object;").Finish());
  helper.role = role;
  return helper;
}

void DeclareFields(JavaClass& owner) {
  GcVector<FieldFacts> fields = InheritedFields(owner.type());
  for (const Field& field : owner.file.fields) {
    const size_t index = field.Has(kStatic) ? owner.static_count++ : fields.size();
    owner.declared_fields[MemberKey(field.name, field.descriptor)] = {&field, &owner, index};
    if (field.Has(kStatic)) continue;
    // Only a hint depends on the class of a field.
    const bool is_typed = field.Has(kPublic) || !IsReference(field.descriptor);
    fields.push_back({.name = NewSymbol(kNil, NewString(field.name)),
                      .tag = is_typed ? &TypeOfDescriptor(field.descriptor) : nullptr,
                      .is_mutable = !field.Has(kFinal),
                      .is_volatile = field.Has(kVolatile),
                      .is_private = !field.Has(kPublic)});
  }
  owner.facts->SetFields(fields);
}

void DeclareMethods(JavaClass& owner) {
  for (Method& method : owner.file.methods) {
    const std::string subject = owner.file.name + "/" + method.name;
    if (method.Has(kNative)) {
      method.code = {Failure("UnsatisfiedLinkError", subject,
                             "Kiln cannot call the native method " + subject)};
    } else if (method.Has(kAbstract)) {
      method.code = {Failure("AbstractMethodError", "", subject + " is abstract")};
    }
    AnswerProbes(method);
    InlineSubroutines(method);
    JavaMethod& added = AddMethod(owner, std::move(method));
    owner.declared_methods[MemberKey(added.name, added.descriptor)] = &added;
  }
  owner.file.methods.clear();
  if (!owner.file.Has(kAbstract | kInterface)) {
    owner.blank = &AddHelper(owner, Role::kMakesBlank, "$blank");
  }
}

// The interfaces that are initialised along with a class that implements them, in order.
void AddEagerInterfaces(const JavaClass& owner, std::vector<const JavaClass*>& found) {
  const auto is_default = [](const JavaMethod& one) {
    return one.is_virtual() && !one.Has(kAbstract);
  };
  for (const JavaClass* interface : owner.interfaces) {
    AddEagerInterfaces(*interface, found);
    if (interface->has_visible_start && std::ranges::any_of(interface->methods, is_default)) {
      found.push_back(interface);
    }
  }
}

Constant ZeroOf(char kind) {
  using enum Constant::Tag;
  return {kind == 'I' ? kInt : kind == 'J' ? kLong : kind == 'F' ? kFloat : kDouble};
}

void DeclareInitialization(JavaClass& owner) {
  std::vector<const JavaClass*> earlier;
  if (owner.superclass != nullptr && owner.superclass->has_visible_start) {
    earlier.push_back(owner.superclass);
  }
  if (!owner.file.Has(kInterface)) AddEagerInterfaces(owner, earlier);
  const bool has_code =
      owner.declared_methods.contains(MemberKey(std::string(kClassInitializerName), "()V"));
  owner.has_visible_start = has_code || !earlier.empty();
  if (!owner.has_visible_start && owner.static_count == 0) return;

  Assembler code(kHelper, "$prepare", "()V");
  for (const Field& field : owner.file.fields) {
    if (!field.Has(kStatic) || (field.value == nullptr && IsReference(field.descriptor))) continue;
    code.Add(Push(field.value != nullptr ? *field.value : ZeroOf(KindOf(field.descriptor))));
    code.Add(OnMember(Op::kPutStatic, owner.file.name, field.name, field.descriptor));
  }
  for (const JavaClass* other : earlier) code.Add(OnClass(Op::kInitialize, other->file.name));
  if (has_code)
    code.Add(OnMember(Op::kInvokeStatic, owner.file.name, kClassInitializerName, "()V"));
  owner.statics = DefineVar(owner, "$statics", nullptr);
  owner.unfinished_statics = DefineVar(owner, "$unfinished", nullptr);
  owner.prepare = &AddMethod(owner, code.Finish());
  owner.start = &AddHelper(owner, Role::kStartsClass, "$start");
}

void Enter(JavaClass& owner, const HostMember& member) {
  if (member.parameters.size >= kMaxMemberParameters || member.name.find(' ') != member.name.npos)
    return;
  owner.unit->analyzed->members.push_back(&AddMember(member));
  if (HasReceiver(member)) owner.facts->AddMethodName(MakeKeyword(member.name));
}

void EnterAs(JavaClass& owner, MemberKind kind, std::string_view name, Method method) {
  HostMember member = AddMethod(owner, std::move(method)).member;
  member.kind = kind;
  member.name = name;
  Enter(owner, member);
}

void EnterConstructor(JavaClass& owner, const JavaMethod& constructor) {
  const std::string& name = owner.file.name;
  Assembler code(kHelper, "$new",
                 MethodType{constructor.type.parameters, DescriptorOfClass(name)}.Descriptor());
  code.Add(OnClass(Op::kNew, name));
  code.Duplicate();
  code.LoadParameters();
  code.Add(OnMember(Op::kInvokeSpecial, name, kConstructorName, constructor.descriptor));
  EnterAs(owner, MemberKind::kConstructor, "new", code.Finish());
}

// A subclass in Clojure needs the protected methods, but a call must not prefer one.
bool IsForClojure(const JavaClass& owner, const JavaMethod& method) {
  if (method.Has(kSynthetic) || method.is_generated || method.name == "new") return false;
  if (method.Has(kPublic)) return true;
  if (!method.Has(kProtected) || method.Has(kStatic)) return false;
  const auto is_rival = [&](const JavaMethod& other) {
    return other.Has(kPublic) && other.name == method.name &&
           other.parameters.size() == method.parameters.size();
  };
  return method.is_constructor() || std::ranges::none_of(owner.methods, is_rival);
}

void EnterMembers(JavaClass& owner) {
  for (size_t i = 0, count = owner.methods.size(); i < count; ++i) {
    const JavaMethod& method = owner.methods[i];
    if (!IsForClojure(owner, method)) continue;
    Enter(owner, method.member);
    if (method.is_constructor() && method.Has(kPublic) && owner.blank != nullptr) {
      EnterConstructor(owner, method);
    }
  }
  for (const Field& field : owner.file.fields) {
    if (!field.Has(kStatic) || !field.Has(kPublic)) continue;
    Assembler code(kHelper, "$get-" + field.name, "()" + field.descriptor);
    code.Add(OnMember(Op::kGetStatic, owner.file.name, field.name, field.descriptor));
    EnterAs(owner, MemberKind::kStaticField, field.name, code.Finish());
    if (field.Has(kFinal)) continue;
    // `set!` looks for a static method with the field's name, which gives the value.
    Assembler setter(kHelper, "$set-" + field.name,
                     MethodType{{field.descriptor}, field.descriptor}.Descriptor());
    setter.LoadParameters();
    setter.Add(OnMember(Op::kPutStatic, owner.file.name, field.name, field.descriptor));
    setter.LoadParameters();
    const auto has_its_name = [&](const JavaMethod& one) { return one.name == field.name; };
    if (std::ranges::none_of(owner.methods, has_its_name)) {
      EnterAs(owner, MemberKind::kStaticMethod, field.name, setter.Finish());
    }
  }
}

}  // namespace

void KeepForever(const void* cell) { *static_cast<const void**>(AllocateRoot(sizeof cell)) = cell; }

const Type& TypeOfDescriptor(const std::string& descriptor) {
  return *TypeOfJvmName(NameOfDescriptor(descriptor));
}

JavaMethod& AddMethod(JavaClass& owner, Method method) {
  JavaMethod& added = owner.methods.emplace_back(JavaMethod{std::move(method), &owner});
  added.type = ParseMethodType(added.descriptor);
  if (!added.Has(kStatic)) added.parameters.push_back(&owner.type());
  for (const std::string& type : added.type.parameters) {
    added.parameters.push_back(&TypeOfDescriptor(type));
  }
  const bool has_receiver = !added.Has(kStatic) && !added.is_constructor();
  added.member = {
      .owner = &owner.type(),
      .kind = has_receiver ? MemberKind::kMethod : MemberKind::kStaticMethod,
      .name = added.name,
      .parameters = added.parameters,
      .result = added.is_constructor() ? &owner.type() : &TypeOfDescriptor(added.type.result),
      .is_final = added.Has(kFinal)};
  added.function = NewFunction(added);
  added.member.function = DefineVar(owner, added.name, added.function);
  return added;
}

void DeclareMembers(JavaClass& owner) {
  DeclareFields(owner);
  DeclareMethods(owner);
  DeclareInitialization(owner);
  EnterMembers(owner);
  if (&owner == owner.unit->classes[0]) AddDescription(owner);
  auto* definition = NewNode<ast::DefType>(ast::Kind::kDefType, {1, 1}, &kClassType);
  definition->defined = owner.facts->type;
  definition->methods = MakeMethodTable(owner);
  owner.unit->analyzed->forms.push_back(definition);
}

}  // namespace kiln::bytecode
