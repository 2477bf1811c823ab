// What `defclass` and `extend-class` expand to. Each member is the function of a var of its own, so
// its calls are linked, inlined and unboxed as any function's are, and macros can make them.
//
// A constructor is two members. Its initializer takes a blank instance of the class or a subclass,
// and gives the object. `new` makes the blank, and calls the initializer.
#include <algorithm>

#include "runtime/core/host/reflection.h"
#include "runtime/core/host/selector.h"
#include "runtime/core/text/munge.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/analyze/analyzer.h"

namespace kiln {
namespace {

using ast::Kind;
using ast::Node;

bool IsMarked(Value symbol, const char* flag) {
  return MetaAt(symbol, MakeKeyword(flag)).IsTruthy();
}

Value TagOf(Value form) { return MetaAt(form, KILN_KEYWORD("tag")); }

bool HasHints(Value parameters) {
  return std::ranges::any_of(ItemsOf(parameters), [](Value one) { return !TagOf(one).IsNil(); });
}

Value GeneratedParameters(size_t count) {
  Forms names;
  for (size_t i = 0; i < count; ++i) names.push_back(MakeSymbol("argument__" + std::to_string(i)));
  return NewVector(names);
}

Span<const Type*> WithFirst(const Type& first, Span<const Type*> others) {
  auto& types = *GcNew<GcVector<const Type*>>(others.begin(), others.end());
  types.insert(types.begin(), &first);
  return types;
}

bool AreRivals(const HostMember& one, const HostMember& other) {
  return one.kind == other.kind && one.name == other.name &&
         one.parameters.size == other.parameters.size;
}

bool AreSame(const HostMember& one, const HostMember& other) {
  const size_t first = HasReceiver(one) || one.name == kInitializerName ? 1 : 0;
  return AreRivals(one, other) &&
         std::ranges::equal(one.parameters.From(first), other.parameters.From(first));
}

// Whether its hints set a public method apart from each final one that its class inherits. Without
// hints it may stand for every overload.
bool AvoidsFinalMethods(const HostMember& method, Value parameters) {
  const Type* superclass = method.owner->superclass;
  if (superclass == nullptr || method.is_private || !HasHints(Next(parameters))) return false;
  return std::ranges::none_of(FindMembers(superclass, method.name), [&](const HostMember* other) {
    return other->is_final && AreSame(*other, method);
  });
}

ClassForm FormOf(Value name) {
  if (IsMarked(name, "final")) return ClassForm::kFinal;
  return IsMarked(name, "abstract") ? ClassForm::kAbstract : ClassForm::kOpen;
}

}  // namespace

// (deftype* Name :class [fields] [interfaces] members...). The name's metadata has the rest.
Node* Analyzer::AnalyzeClass(const Special& special) {
  return AnalyzeClasses(special, {{special.form}});
}

// Each of `forms` defines a class. Each step is taken for all of them before the next, so that they
// may name and call one another.
Node* Analyzer::AnalyzeClasses(const Special& special, Values forms) {
  if (special.form != top_form_) Fail(special.form, "a class must be defined at top level");
  const Nested nested(*this);
  GcVector<ClassDefinition> classes;
  for (const Value form : forms) {
    const Value name = Second(form);
    const Value superclass = MetaAt(name, KILN_KEYWORD("kiln/superclass"));
    const Type* base = superclass.IsNil() ? &kObjectType : ResolveSuperclass(superclass);
    if (base == nullptr) return RefuseSuperclass(superclass);
    classes.push_back({&DeclareClass(name, *base), ItemsOf(Next(form))});
  }
  for (ClassDefinition& one : classes) CompleteClass(one);
  for (ClassDefinition& one : classes) EnterMembersOf(one);

  ast::Nodes statements;
  ast::Nodes functions;
  for (ClassDefinition& one : classes) {
    place_.defined_class = one.facts;
    auto* definition = Make<ast::DefType>(Kind::kDefType, &kClassType);
    definition->defined = one.facts->type;
    std::ranges::copy(DefineMembers(one.members), std::back_inserter(functions));
    for (const ClassMember& member : one.members) AddToTable(member, one.members, *definition);
    statements.push_back(definition);
  }
  statements.insert(statements.end(), functions.begin(), functions.end());
  return NewDo(statements, Constant(ClassValue(*classes.back().facts->type)), place_.position);
}

// Gives a class its fields and its interfaces.
void Analyzer::CompleteClass(const ClassDefinition& definition) {
  TypeFacts& facts = *definition.facts;
  place_.defined_class = &facts;
  // A superclass of the same group has been completed since this class was declared.
  facts.type->interfaces |= facts.type->superclass->interfaces;
  GcVector<FieldFacts> own_fields = ParseFields(definition.operands[2]);
  for (FieldFacts& field : own_fields) field.is_private = !IsMarked(field.name, "public");
  GcVector<FieldFacts> fields = InheritedFields(*facts.type);
  fields.insert(fields.end(), own_fields.begin(), own_fields.end());
  facts.SetFields(fields);
  for (const Value interface : Each(definition.operands[3])) {
    const Type& type = *ResolveInterface(interface);
    if (&type == facts.type) Fail(interface, "an interface cannot extend itself");
    facts.Implement(type);
  }
  environment_.Defined(facts);
}

void Analyzer::EnterMembersOf(ClassDefinition& definition) {
  const Type& type = *definition.facts->type;
  ClassMembers& members = definition.members;
  place_.defined_class = definition.facts;
  for (const Value form : Values(definition.operands).From(4)) ParseMember(type, form, members);
  const auto is_initializer = [](const ClassMember& one) {
    return one.declared.name == kInitializerName;
  };
  if (type.kind != TypeKind::kInterface && std::ranges::none_of(members, is_initializer)) {
    const Value parameters = Cons(KILN_SYMBOL("this__"), Seq(definition.operands[2]));
    ParseMember(type, NewList({{KILN_SYMBOL("new"), NewVector(ItemsOf(parameters))}}), members);
  }
  AddBridges(*definition.facts, members);
  EnterMembers(members);
}

// (deftype* Class :extension [] [] members...)
Node* Analyzer::AnalyzeExtension(const Special& special) {
  const Value name = special.operands[0];
  if (special.form != top_form_) Fail(special.form, "a class must be extended at top level");
  const Type* owner = FindClassOf(name);
  if (owner == nullptr) FailUnresolved(name);
  if (owner->kind == TypeKind::kUnsupported) {
    Fail(name, std::string("Kiln lacks the class ") + owner->name, "Define it with defclass.");
  }
  ClassMembers members;
  for (const Value form : special.operands.From(4)) ParseMember(*owner, form, members);
  EnterMembers(members);
  return NewDo(DefineMembers(members), Constant(ClassValue(*owner)), place_.position);
}

TypeFacts& Analyzer::DeclareClass(Value name, const Type& superclass) {
  const Value ns = CurrentNamespace();
  const std::string given = NameOf(name);
  std::string full_name = given.find('.') != given.npos ? given : UserClassName(StrText(ns), given);
  // Only the file in which Kiln looks for a built-in class can say what its subclasses inherit.
  const Type* built_in = HomeOfClass(full_name) == StrText(ns) ? FindHostClass(full_name) : nullptr;
  if (built_in != nullptr) full_name += kInheritedSuffix;
  // A bundled file must not seek the class that it defines: what it would load may require it.
  const Type* earlier =
      IsHomeOfClass(StrText(ns)) ? FindLoadedClass(full_name) : FindClass(full_name);
  TypeFacts* facts = FactsOfType(earlier);
  // Other targets know a superclass by its name, so only `eval` may give a name a new class.
  const bool may_replace = environment_.findings == nullptr && facts != nullptr &&
                           (facts->ns == ns || environment_.is_eval);
  if (earlier != nullptr && !may_replace) {
    Fail(name, "the class " + full_name + " exists already",
         "Remove this definition. To supply a member that the class lacks, use extend-class.");
  }
  if (facts == nullptr || !environment_.reuses_types) {
    if (IsMarked(name, "interface")) {
      facts = &NewUserType(full_name, TypeKind::kInterface, ns);
      facts->type->form = ClassForm::kAbstract;
    } else {
      facts = built_in != nullptr ? &NewSubclass(full_name, ClassForm::kInherited, *built_in, ns)
                                  : &NewSubclass(full_name, FormOf(name), superclass, ns);
    }
    RegisterClass(*facts->type);
  }
  AddMapping(ns, MakeSymbol(given.substr(given.rfind('.') + 1)),
             ClassValue(built_in != nullptr ? *built_in : *facts->type));
  return *facts;
}

// `form` is (name [parameters] body...).
void Analyzer::ParseMember(const Type& owner, Value form, ClassMembers& members) {
  const Value name = First(form);
  const Value parameters = Second(form);
  const Nested nested(*this, name);
  const TypeFacts* facts = place_.defined_class;
  const bool is_constructor = NameOf(name) == "new";
  const bool is_field = IsMarked(name, "kiln/field");
  const bool is_static = is_field || IsMarked(name, "static");
  const bool takes_this = is_constructor ? facts != nullptr : !is_static;
  if (takes_this && Count(parameters) == 0) {
    Fail(parameters, "a method or a constructor takes the instance first", "Or mark it ^:static.");
  }
  if (is_constructor && owner.kind == TypeKind::kInterface) {
    Fail(name, "an interface cannot have a constructor");
  }

  if (is_constructor && facts == nullptr && IsUserType(&owner) &&
      !static_cast<const UserType&>(owner).IsMadeByDefclass()) {
    Fail(name, "a deftype or a record has only the constructor of its fields");
  }
  if (static_cast<size_t>(Count(parameters)) >= kMaxMemberParameters) {
    Fail(parameters,
         "a member must have fewer than " + std::to_string(kMaxMemberParameters) + " parameters");
  }
  const Value typed = takes_this ? Next(parameters) : Seq(parameters);
  for (const Value hinted : Each(Cons(name, Cons(parameters, typed)))) {
    const Value tag = TagOf(hinted);
    if (tag.IsNil() || HintOf(hinted) != nullptr || StrText(tag) == kPrimitiveVoid.name) continue;
    Fail(hinted, "the hint " + StrText(tag) + " names no class", "Import it, or define it first.");
  }

  HostMember member = *HintedSignature(owner, name, typed);
  if (const Type* result = HintOf(parameters)) member.result = result;
  if (!is_static && !is_constructor) member = CompleteSignature(member, HasHints(typed));
  member.owner = &owner;
  member.name = Lasting(facts != nullptr ? NameOf(SpellingOfMethod(*facts, name)) : NameOf(name));
  member.is_private = IsMarked(name, "private");
  member.is_final = IsMarked(name, "final") || member.is_private;
  member.is_supplied = facts == nullptr;
  const Span<const Type*> after_instance = member.parameters.From(1);
  member.parameters = WithFirst(owner, after_instance);
  if (is_constructor) member.result = &owner;
  if (is_constructor && facts != nullptr) {
    HostMember initializer = member;
    initializer.kind = MemberKind::kStaticMethod;
    initializer.name = kInitializerName;

    members.push_back(
        {initializer, ClassMember::Role::kInitializer, name, parameters, Next(Next(form))});
    if (facts->type->form >= ClassForm::kAbstract) return;
  }
  if (IsMarked(name, "field")) {
    // It has no place among an object's own methods.
    member.kind = MemberKind::kField;
    member.is_supplied = true;
  }
  if (is_static || is_constructor) {
    member.parameters = after_instance;
    member.kind = is_constructor ? MemberKind::kConstructor
                  : is_field     ? MemberKind::kStaticField
                                 : MemberKind::kStaticMethod;
  }
  if (is_constructor && facts != nullptr) {
    members.push_back(
        {member, ClassMember::Role::kAllocator, name, GeneratedParameters(after_instance.size)});
  } else {
    members.push_back({member, ClassMember::Role::kWritten, name, parameters, Next(Next(form))});
  }
}

// A class's table has all of its methods with one name and arity, or none. So where it defines one
// overload, a bridge stands for each other that it inherits.
void Analyzer::AddBridges(const TypeFacts& facts, ClassMembers& members) {
  for (size_t i = 0, written = members.size(); i < written; ++i) {
    const HostMember own = members[i].declared;
    if (own.kind != MemberKind::kMethod || own.is_private) continue;
    if (!HasHints(Next(members[i].parameters)) && ServesEveryOverload(own)) continue;
    for (const HostMember* inherited : FindMembers(facts.type, own.name)) {
      const bool has_body =
          inherited->function != nullptr || IsSubtype(facts.type->superclass, inherited->owner);
      if (!has_body) continue;
      const auto overrides = [&](const ClassMember& one) {
        return AreSame(one.declared, *inherited);
      };
      if (!AreRivals(own, *inherited) || inherited->is_private ||
          std::ranges::any_of(members, overrides))
        continue;
      const HostMember bridge{.owner = facts.type,
                              .kind = MemberKind::kMethod,
                              .name = own.name,
                              .parameters = WithFirst(*facts.type, inherited->parameters.From(1)),
                              .result = inherited->result};
      members.push_back({bridge, ClassMember::Role::kBridge, MakeSymbol(own.name),
                         GeneratedParameters(own.parameters.size), kNil, inherited});
    }
  }
}

// All the members are entered before any is analyzed, since they may call one another.
void Analyzer::EnterMembers(ClassMembers& members) {
  for (ClassMember& member : members) {
    for (const ClassMember* earlier = members.data(); earlier != &member; ++earlier) {
      if (!AreSame(earlier->declared, member.declared)) continue;
      Fail(member.name, NameOf(member.name) + " is defined twice with these parameters");
    }
    if (member.role == ClassMember::Role::kWritten && HasReceiver(member.declared) &&
        !AvoidsFinalMethods(member.declared, member.parameters)) {
      CheckOverride(*member.declared.owner, member.name, member.declared.parameters.size);
    }
    member.declared.function = VarOfMember(member);
    member.entered = &AddMember(member.declared);
    environment_.Defined(*member.entered);
    if (member.declared.kind == MemberKind::kMethod && !member.declared.is_private &&
        place_.defined_class != nullptr) {
      place_.defined_class->AddMethodName(MakeKeyword(member.declared.name));
    }
  }
}

ast::Nodes Analyzer::DefineMembers(ClassMembers& members) {
  ast::Nodes definitions;
  for (size_t i = 0; i < members.size(); ++i) {
    ClassMember& member = members[i];
    const Nested nested(*this, member.name);
    Var* var = member.declared.function;
    const auto analyze_body = [&]() -> Node* {
      const ast::Locals& parameters = place_.function->node->arities[0]->parameters;
      switch (member.role) {
        case ClassMember::Role::kWritten: return AnalyzeBody(ItemsOf(member.body), true);
        case ClassMember::Role::kInitializer: return AnalyzeInitializer(member);
        case ClassMember::Role::kBridge:
          return CallInherited(*member.declared.owner->superclass, member.bridged, member.name,
                               AnalyzeAll(ItemsOf(member.parameters)));
        case ClassMember::Role::kAllocator: break;
      }
      ast::Nodes arguments{NewBlank(*place_.defined_class, place_.defined_class->fields.size())};
      for (const ast::Local* parameter : parameters) arguments.push_back(Analyze(parameter->name));
      return CallDirectly(*members[i - 1].entered, arguments);
    };
    member.function =
        AnalyzeMemberFunction(*member.entered, StrText(var->name), member.parameters, analyze_body);
    definitions.push_back(DefinePrivately(var, member.function));
  }
  return definitions;
}

// A class that is defined again gets new vars, since code may still hold instances of the old one.
Var* Analyzer::VarOfMember(const ClassMember& member) {
  const HostMember& declared = member.declared;
  const Value ns = CurrentNamespace();
  for (const HostMember* other : FindMembers(declared.owner, declared.name)) {
    // An object's own method is found by its name and arity, before any that is supplied.
    const bool is_in_table =
        HasReceiver(*other) && other->function != nullptr && !other->is_supplied;
    if (place_.defined_class != nullptr || !(is_in_table ? AreRivals : AreSame)(*other, declared))
      continue;
    if (other->is_supplied && other->owner != declared.owner) continue;
    if (other->is_supplied && StrText(other->function->ns_name) == StrText(ns)) {
      return VarToDefine(NewSymbol(kNil, other->function->name));
    }
    Fail(member.name,
         std::string(declared.owner->name) + " already has " + NameOf(member.name) +
             " with these parameters",
         "Remove this definition.");
  }
  const std::string owner = declared.owner->name;
  const std::string stem =
      owner.substr(owner.rfind('.') + 1) + "$" +
      (member.role == ClassMember::Role::kInitializer ? "init" : std::string(declared.name));
  std::string name = stem;
  for (int n = 2; FindInternedVar(ns, MakeSymbol(name)) != nullptr; ++n) {
    name = stem + "$" + std::to_string(n);
  }
  return VarToDefine(MakeSymbol(name));
}

ast::Fn* Analyzer::AnalyzeMemberFunction(const HostMember& signature, const std::string& name,
                                         Value parameters, const BodyAnalysis& analyze_body) {
  ast::Arity* arity = ParseParameters(WithoutNamespaces(parameters));
  if (arity->is_variadic) Fail(parameters, "a member cannot take rest arguments");
  for (size_t i = 0; i < arity->parameters.size(); ++i) {
    const Type* type = signature.parameters[i];
    if (CanBeUnboxedInCall(type)) arity->parameters[i]->type = type;
  }
  arity->result = CanBeUnboxedInCall(signature.result) ? signature.result : nullptr;
  auto* node = Make<ast::Fn>(Kind::kFn, &kAFunctionType);
  node->class_name = NewString(Munge(StrText(CurrentNamespace())) + "$" + Munge(name));
  node->arities.push_back(arity);
  auto* function = GcNew<Function>(place_.function, node);
  function->signature = &signature;
  if (!HasReceiver(signature) && signature.name != kInitializerName) {
    AnalyzeArity(*function, *arity, analyze_body, nullptr);
    return node;
  }
  function->instance = arity->parameters[0];
  function->instance->type = signature.owner;
  const auto check_and_analyze = [&] {
    // Any code can reach the function through its var.
    Node* check =
        CastTo(ReferToLocal(function->instance, function, *function), *signature.owner, false);
    return NewDo({check}, analyze_body(), place_.position);
  };
  AnalyzeArity(*function, *arity, check_and_analyze,
               HasReceiver(signature) ? place_.defined_class : nullptr);
  return node;
}

// The first parameter is the blank, and its name comes to mean the object once there is one.
Node* Analyzer::AnalyzeInitializer(const ClassMember& member) {
  const TypeFacts& facts = *place_.defined_class;
  Function& function = *place_.function;
  const Forms parameters = ItemsOf(WithoutNamespaces(member.parameters));
  const Value first = First(member.body);
  const bool delegates = IsCallOf(first, MakeSymbol("this/new"));
  const bool calls_constructor = delegates || IsCallOf(first, MakeSymbol("super/new"));
  const Nested nested(*this, calls_constructor ? first : kNil);
  auto* let = Make<ast::Let>(Kind::kLet);
  ast::Local* blank = function.node->arities[0]->parameters[0];
  let->bindings.push_back(AnalyzeBinding(WithMeta(parameters[0], kNil), Constant(kNil), false));
  Node* object = Initialize(delegates ? *facts.type : *facts.type->superclass,
                            calls_constructor ? First(first) : member.name,
                            ReferToLocal(blank, &function, function),
                            AnalyzeAll(ItemsOf(calls_constructor ? Next(first) : kNil)));
  let->bindings.push_back(AnalyzeBinding(parameters[0], object, false));
  function.instance = let->bindings.back().local;
  function.instance->type = facts.type;
  function.is_constructor = true;

  GcVector<Scope> unstored;
  for (const Value name : Values(parameters).From(1)) unstored.push_back(*FindInScope(name));
  ast::Nodes statements;
  for (size_t i = InheritedFields(*facts.type).size(); i < facts.fields.size() && !delegates; ++i) {
    const FieldFacts& field = facts.fields[i];
    const auto is_namesake = [&](const Scope& entry) {
      return IsSymbolNamed(entry.name, field.name);
    };
    if (std::erase_if(unstored, is_namesake) == 0) continue;
    statements.push_back(AssignToField(NewFieldRead(ReferToLocal(function.instance), i, field),
                                       Analyze(WithMeta(field.name, kNil))));
  }
  // The name of a parameter that was stored now means its field. Any other hides a field.
  BindFields(facts);
  for (const Scope& entry : unstored) {
    place_.scope = GcNew<Scope>(entry.name, entry.local, entry.owner, place_.scope);
  }
  for (const Value form : Each(calls_constructor ? Next(member.body) : member.body)) {
    statements.push_back(AnalyzeFor(Use::kEffect, form));
  }
  let->body = NewDo(statements, ReferToLocal(function.instance), place_.position);
  return let;
}

// Overloads go by their selectors, beside a method that chooses among them at run time.
void Analyzer::AddToTable(const ClassMember& member, const ClassMembers& members,
                          ast::DefType& definition) {
  const HostMember& declared = member.declared;
  if (declared.kind != MemberKind::kMethod || declared.is_private) return;
  Signatures rivals;
  for (const ClassMember& other : members) {
    if (AreRivals(other.declared, declared) && !other.declared.is_private)
      rivals.push_back(other.entered);
  }
  const Value plain = MakeKeyword(declared.name);
  if (rivals.size() == 1) {
    // An abstract method must not hide another interface's default.
    if (!IsMarked(member.name, "abstract") || declared.owner->kind != TypeKind::kInterface) {
      definition.methods.push_back({plain, member.function});
    }
    return;
  }
  definition.methods.push_back(
      {OverloadSelector(declared.name, declared.parameters.From(1)), member.function});
  if (rivals[0] != member.entered) return;
  const Value parameters = GeneratedParameters(declared.parameters.size);
  const auto choose = [&] {
    return CallAtRunTime(rivals, plain, false, AnalyzeAll(ItemsOf(parameters)));
  };
  const HostMember* signature = NewSignature(
      *declared.owner, declared.name, GcVector<const Type*>(declared.parameters.size - 1), nullptr);
  definition.methods.push_back(
      {plain, AnalyzeMemberFunction(*signature, StrText(declared.function->name) + "$any",
                                    parameters, choose)});
}

}  // namespace kiln
