// deftype* and reify*, and the constructors and fields of the types that they make.
#include <algorithm>

#include "runtime/core/host/selector.h"
#include "runtime/core/record.h"
#include "runtime/core/text/munge.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/analyze/recovery.h"

namespace kiln {
namespace {

using ast::Kind;
using ast::Node;

// A record's metadata and other keys look like two more fields, though functions read them.
const FieldFacts* HiddenFields() {
  static const FieldFacts hidden[] = {{KILN_SYMBOL("__meta")}, {KILN_SYMBOL("__extmap")}};
  return hidden;
}

const FieldFacts* FieldAt(const TypeFacts& facts, size_t index) {
  if (index < facts.fields.size()) return &facts.fields[index];
  index -= facts.fields.size();
  return facts.type->kind == TypeKind::kRecord && index < 2 ? HiddenFields() + index : nullptr;
}

// Whether Kiln knows the name of every method of this interface.
bool HasKnownMethods(const Type& interface) {
  if (interface.kind == TypeKind::kUnsupported) return false;
  // Those of a compiled program's own interfaces are gone by the time that it calls `eval`.
  const TypeFacts* facts = FactsOfType(&interface);
  return facts == nullptr || !facts->ns.IsNil();
}

Forms DeclaredMethodNames(const TypeFacts& facts) {
  Forms names;
  for (const Type* interface : facts.interfaces) {
    const TypeFacts* own = FactsOfType(interface);
    if (own == nullptr) continue;
    names.insert(names.end(), own->method_names.begin(), own->method_names.end());
    std::ranges::copy(DeclaredMethodNames(*own), std::back_inserter(names));
  }
  if (const TypeFacts* parent = FactsOfType(facts.type->superclass)) {
    const Forms inherited = DeclaredMethodNames(*parent);
    names.insert(names.end(), inherited.begin(), inherited.end());
    names.insert(names.end(), parent->method_names.begin(), parent->method_names.end());
  }
  return names;
}

// The method that the macros add to choose among overloads by the classes of the arguments.
bool IsDispatcher(Value method) {
  return MetaAt(First(method), KILN_KEYWORD("kiln/dispatcher")).IsTruthy();
}

// The :on-interface of the var's value, or nil if there is none at build time.
Value InterfaceOfValue(Var* var) {
  try {
    return Get(DerefVar(*var), KILN_KEYWORD("on-interface"));
  } catch (const NotAtBuildTime&) {
    return kNil;
  }
}

// Whether these two methods have one name, and as many parameters.
bool AreRivals(Value one, Value other) {
  return IsSameMemberName(First(one), First(other)) && Count(Second(one)) == Count(Second(other));
}

}  // namespace

// The JVM drops the namespace that a syntax-quote gives a method's parameter.
Value Analyzer::WithoutNamespaces(Value parameters) {
  Forms names = ItemsOf(parameters);
  for (Value& name : names) {
    if (!IsSymbol(name) || !IsQualified(name)) continue;
    name = WithMeta(NewSymbol(kNil, name.As<Symbol>()->name), Meta(name));
  }
  return NewVector(names);
}

// Programs write the JVM's form, which core restates with a keyword for the kind of type. There a
// name with dots is the class's full name.
Node* Analyzer::AnalyzeDefType(const Special& special) {
  ExpectOperands(special, 3, SIZE_MAX,
                 "(deftype* Name full.Name [fields] :implements [interfaces] methods...)");
  if (!IsKeyword(special.operands[1])) {
    return AnalyzeResult(Cons(MakeSymbol("clojure.core/restate-deftype"), Next(special.form)));
  }
  ExpectOperands(special, 4, SIZE_MAX, "(deftype* Name kind [fields] [interfaces] methods...)");
  const Value name = special.operands[0];
  if (!IsSymbol(name)) Fail(name, "the name of a type must be a symbol, not " + PrText(name));
  const Value kind_name = special.operands[1];
  if (kind_name == KILN_KEYWORD("class")) return AnalyzeClass(special);
  if (kind_name == KILN_KEYWORD("classes"))
    return AnalyzeClasses(special, special.operands.From(4));
  if (kind_name == KILN_KEYWORD("extension")) return AnalyzeExtension(special);
  const TypeKind kind = kind_name == KILN_KEYWORD("record")      ? TypeKind::kRecord
                        : kind_name == KILN_KEYWORD("interface") ? TypeKind::kInterface
                                                                 : TypeKind::kUser;
  const Value ns = CurrentNamespace();
  const std::string given = NameOf(name);
  const bool is_full_name = given.find('.') != given.npos;
  const std::string class_name = is_full_name ? given : UserClassName(StrText(ns), given);
  if (const TypeFacts* earlier =
          FactsOfType(environment_.findings != nullptr ? FindClass(class_name) : nullptr);
      earlier != nullptr && earlier->type->IsMadeByDefclass()) {
    Fail(name, "the class " + class_name + " exists already");
  }
  TypeFacts* facts = environment_.reuses_types ? FactsOfType(FindClass(class_name)) : nullptr;
  if (facts == nullptr) {
    facts = &NewUserType(class_name, kind, ns);
    RegisterClass(*facts->type);
  }
  // A protocol's name stays with its var, and gen-interface imports nothing.
  const Value simple_name = MakeSymbol(given.substr(given.rfind('.') + 1));
  if (kind != TypeKind::kInterface ||
      (!is_full_name && FindInternedVar(ns, simple_name) == nullptr)) {
    AddMapping(ns, simple_name, ClassValue(*facts->type));
  }
  facts->SetFields(ParseFields(special.operands[2]));
  environment_.Defined(*facts);

  const Nested nested(*this);
  place_.scope = nullptr;
  const Values methods = special.operands.From(4);
  if (kind != TypeKind::kInterface)
    return AnalyzeMethods(*facts, special.operands[3], methods, nullptr);
  // A protocol gives only the names of its methods, and a definterface gives (name [parameters]).
  for (const Value method : methods) {
    const Value method_name = IsSeq(method) ? First(method) : method;
    if (!IsSymbol(method_name))
      Fail(method, "a method's name must be a symbol, not " + PrText(method_name));
    facts->AddMethodName(MakeKeyword(NameOf(method_name)));
    if (IsSeq(method))
      facts->signatures.push_back(HintedSignature(*facts->type, method_name, Second(method)));
  }
  return AnalyzeMethods(*facts, special.operands[3], {}, nullptr);
}

Node* Analyzer::AnalyzeReify(const Special& special) {
  ExpectOperands(special, 1, SIZE_MAX, "(reify* [interfaces] methods...)");
  if (const Value construction = MetaAt(special.operands[0], KILN_KEYWORD("kiln/proxy"));
      !construction.IsNil()) {
    return AnalyzeProxy(special, construction);
  }
  TypeFacts& facts = NewUserType(NewClassName("reify", true), TypeKind::kUser, CurrentNamespace());
  facts.Implement(kIObjType);
  auto* reification = GcNew<Reification>(size_t{1});  // after its metadata
  ast::DefType* definition =
      AnalyzeMethods(facts, special.operands[0], special.operands.From(1), reification);
  definition->is_anonymous = true;

  auto* instance = Make<ast::NewInstance>(Kind::kNewInstance, facts.type);
  instance->instantiated = facts.type;
  instance->arguments.push_back(Constant(kNil));
  GcVector<FieldFacts> fields{{KILN_SYMBOL("__meta")}};
  for (Scope* entry : reification->captured) {
    instance->arguments.push_back(ReferTo(*entry));
    fields.push_back({entry->name, instance->arguments.back()->type});
  }
  facts.SetFields(fields);
  AddMetadataMethods(facts, *definition);
  return WithMetadata(NewDo({definition}, instance, place_.position), OwnMetadata(special.form));
}

GcVector<FieldFacts> Analyzer::ParseFields(Value fields) {
  GcVector<FieldFacts> parsed;
  for (const Value name : Each(fields)) {
    if (!IsPlainSymbol(name)) Fail(name, "a field's name must be a symbol, not " + PrText(name));
    for (const FieldFacts& earlier : parsed) {
      if (!IsSymbolNamed(earlier.name, name)) continue;
      Attempt(environment_, [&] { Fail(name, "two fields are named " + NameOf(name)); });
    }
    const bool is_volatile = MetaAt(name, KILN_KEYWORD("volatile-mutable")).IsTruthy();
    const bool is_plain_mutable = MetaAt(name, KILN_KEYWORD("unsynchronized-mutable")).IsTruthy();
    parsed.push_back({name, HintOf(name), is_volatile || is_plain_mutable, is_volatile});
  }
  return parsed;
}

const Type* Analyzer::ResolveInterface(Value symbol) {
  const Nested nested(*this);
  place_.scope = nullptr;
  const Type* type = FindClassOf(symbol);
  if (type == nullptr && IsSymbol(symbol)) {
    Var* protocol = ExpectVar(symbol);
    type = FindClass(UserClassName(StrText(protocol->ns_name), Munge(StrText(protocol->name))));
    if (const TypeFacts* facts = FactsOfType(type)) environment_.WillUse(*facts);
    if (type == nullptr) {
      // The var may hold a protocol that was defined under another name.
      environment_.CatchUp();
      type = FindClassOf(InterfaceOfValue(protocol));
    }
  }
  if (type == nullptr ||
      (type->kind != TypeKind::kInterface && type->kind != TypeKind::kUnsupported)) {
    Fail(symbol, PrText(symbol) + " is neither a protocol nor an interface");
  }
  return type;
}

ast::DefType* Analyzer::AnalyzeMethods(TypeFacts& facts, Value interfaces, Values written,
                                       Reification* reification) {
  auto* node = Make<ast::DefType>(Kind::kDefType, &kClassType);
  node->defined = facts.type;
  for (const Value interface : Each(interfaces)) {
    if (!Attempt(environment_, [&] { facts.Implement(*ResolveInterface(interface)); })) {
      facts.Implement(*UnsupportedClass(PrText(interface)));  // which may declare any method
    }
  }
  Forms methods;
  for (const Value method : written) {
    Attempt(environment_, [&] {
      if (!IsSeq(method) || !IsSymbol(First(method)) || !IsVector(Second(method))) {
        Fail(method, "a method is written (name [this parameters...] body...)");
      }
      methods.push_back(method);
      Value name = MakeKeyword(NameOf(First(method)));
      Attempt(environment_, [&] { name = DeclaredMethodName(facts, First(method)); });
      facts.AddMethodName(name);
    });
  }
  const auto is_overload = [&](Value method) {
    const auto chooses_it = [&](Value other) {
      return IsDispatcher(other) && AreRivals(method, other);
    };
    return !IsDispatcher(method) && std::ranges::any_of(methods, chooses_it);
  };
  for (const Value method : methods) {
    if (!is_overload(method)) continue;
    facts.signatures.push_back(HintedSignature(*facts.type, First(method), Next(Second(method))));
  }

  for (const Value method : methods) {
    Attempt(environment_, [&] {
      const ast::DefType::Method added =
          AnalyzeMethod(facts, method, is_overload(method), reification);
      for (const auto& [name, function] : node->methods) {
        if (name == added.name && function->arities[0]->parameters.size() ==
                                      added.function->arities[0]->parameters.size()) {
          Fail(First(method),
               "the method " + NameOf(name) + " is defined twice with this many parameters");
        }
      }
      node->methods.push_back(added);
    });
  }
  return node;
}

ast::DefType::Method Analyzer::AnalyzeMethod(TypeFacts& facts, Value method, bool is_overload,
                                             Reification* reification) {
  const Nested nested(*this, First(method));
  const std::string name = NameOf(SpellingOfMethod(facts, First(method)));
  ast::Arity* arity = ParseParameters(WithoutNamespaces(Second(method)));
  const size_t count = arity->parameters.size();
  if (count == 0 || arity->is_variadic) {
    Fail(Second(method), "a method takes the instance first, and no rest parameter");
  }
  const bool is_proxy = facts.type->form == ClassForm::kProxy;
  if (!is_proxy) CheckMethodArity(facts, First(method), count);
  CheckOverride(*facts.type, First(method), count);
  arity->position = Locate(Second(method));
  arity->parameters[0]->type = facts.type;

  const HostMember* hinted = HintedSignature(*facts.type, First(method), Next(Second(method)));
  const HostMember* signature = is_proxy               ? ProxySignature(facts, name, count)
                                : IsDispatcher(method) ? nullptr
                                                       : ImplementedSignature(facts, *hinted);
  for (size_t i = 1; signature != nullptr && i < count; ++i) {
    const Type* type = signature->parameters[i];
    if (!CanBeUnboxedInCall(type)) continue;
    // A call would refuse a number that is too large for a long, which reflection truncates.
    const bool is_left_to_prologue = type == &kPrimitiveLong && !IsBuiltIn(*signature);
    arity->parameters[i]->type = is_left_to_prologue ? nullptr : type;
  }

  std::string class_name =
      std::string(facts.type->name) + "$" + Munge(name) + "__" + std::to_string(count);
  if (is_overload) class_name += "_" + std::to_string(++source_.function_count);
  auto* function = Make<ast::Fn>(Kind::kFn, &kAFunctionType);
  function->class_name = NewString(class_name);
  function->arities.push_back(arity);
  auto* scope = GcNew<Function>(place_.function, function);
  scope->instance = arity->parameters[0];
  scope->signature = signature;
  scope->reification = reification;
  AnalyzeArity(*scope, *arity, Next(Next(method)), &facts);
  return {
      is_overload ? OverloadSelector(hinted->name, hinted->parameters.From(1)) : MakeKeyword(name),
      function};
}

// `parameters` leave out the instance.
const HostMember* Analyzer::HintedSignature(const Type& owner, Value name, Value parameters) {
  GcVector<const Type*> types;
  for (const Value parameter : Each(parameters)) types.push_back(HintOf(parameter));
  const bool is_void = StrText(MetaAt(name, KILN_KEYWORD("tag"))) == kPrimitiveVoid.name;
  return NewSignature(owner, NameOf(name), types, is_void ? &kPrimitiveVoid : HintOf(name));
}

// The keyword with which a supertype in the program spells this method, as a-b and a_b are one.
// `name` itself if none does.
Value Analyzer::SpellingOfMethod(const TypeFacts& facts, Value name) {
  for (const Value method : DeclaredMethodNames(facts)) {
    if (IsSameMemberName(method, name)) return method;
  }
  return name;
}

// The keyword for a method that a type defines. A proxy may have methods that nothing declares.
Value Analyzer::DeclaredMethodName(const TypeFacts& facts, Value name) {
  if (const Value spelling = SpellingOfMethod(facts, name); spelling != name) return spelling;
  const std::string text = NameOf(name);
  const bool may_be_declared =
      environment_.is_lenient || facts.type->form == ClassForm::kProxy ||
      !FindMembers(facts.type, text).empty() || !FindJvmMethods(facts.type, text).empty() ||
      !std::all_of(facts.interfaces.begin(), facts.interfaces.end(),
                   [](const Type* interface) { return HasKnownMethods(*interface); });
  if (may_be_declared) return MakeKeyword(text);
  std::vector<std::string> declared;
  for (const Value method : DeclaredMethodNames(facts)) declared.push_back(NameOf(method));
  for (const HostMember* member : AllMembers()) {
    if (IsSubtype(facts.type, member->owner)) declared.emplace_back(member->name);
  }
  const std::string suggestion = SuggestName(text, declared);
  FailWith(kIllegalArgumentExceptionType, name,
           "no protocol or interface of this type declares the method " + text,
           suggestion.empty() ? "List the one that does among the type's methods." : suggestion);
}

// Only a protocol of this target tells the arities of its methods, through their vars.
void Analyzer::CheckMethodArity(const TypeFacts& facts, Value name, size_t parameter_count) const {
  const std::string text = NameOf(name);
  if (environment_.is_lenient || !FindMembers(facts.type, text).empty()) return;
  std::string declared;
  for (const Type* interface : facts.interfaces) {
    const TypeFacts* own = FactsOfType(interface);
    if (own == nullptr ||
        std::count(own->method_names.begin(), own->method_names.end(), MakeKeyword(text)) == 0)
      continue;
    Var* var = FindInternedVar(own->ns, MakeSymbol(text));
    if (var == nullptr) return;
    const VarFacts& method = FactsOf(var);
    if (!method.is_protocol_method || method.SignatureFor(parameter_count) != nullptr) return;
    declared = method.DescribeArities();
  }
  if (declared.empty()) return;
  FailWith(kIllegalArgumentExceptionType, name,
           "wrong number of parameters (" + std::to_string(parameter_count) + ") in the method " +
               text + ", which is declared with " + declared,
           "The first parameter is the instance.");
}

void Analyzer::BindFields(const TypeFacts& facts) {
  Function* method = place_.function;
  for (size_t i = 0; const FieldFacts* field = FieldAt(facts, i); ++i) {
    place_.scope = GcNew<Scope>(field->name, method->instance, method, place_.scope, field, i);
  }
}

// Gives a reify `meta` and `withMeta`, unless it has its own.
void Analyzer::AddMetadataMethods(TypeFacts& facts, ast::DefType& definition) {
  const auto add = [&](Value name, const ast::Locals& parameters, Node* body) {
    const GcVector<Value>& names = facts.method_names;
    if (std::find(names.begin(), names.end(), name) != names.end()) return;
    auto* function = Make<ast::Fn>(Kind::kFn, &kAFunctionType);
    function->class_name = NewString(std::string(facts.type->name) + "$" + NameOf(name));
    auto* arity = GcNew<ast::Arity>(parameters);
    arity->body = body;
    arity->position = place_.position;
    arity->frame_size = parameters.size() + 1;
    function->arities.push_back(arity);
    definition.methods.push_back({name, function});
  };
  const auto new_instance_parameter = [&] {
    return GcNew<ast::Local>(KILN_SYMBOL("this"), facts.type, nullptr, 1);
  };
  const auto read = [&](ast::Local* local) {
    return ReferToLocal(local, place_.function, *place_.function);
  };

  ast::Local* self = new_instance_parameter();
  add(KILN_KEYWORD("meta"), {self}, NewFieldRead(read(self), 0, facts.fields[0]));

  self = new_instance_parameter();
  auto* meta = GcNew<ast::Local>(KILN_SYMBOL("meta"), nullptr, nullptr, 2);
  auto* copy = Make<ast::NewInstance>(Kind::kNewInstance, facts.type);
  copy->instantiated = facts.type;
  copy->arguments.push_back(read(meta));
  for (size_t i = 1; i < facts.fields.size(); ++i) {
    copy->arguments.push_back(NewFieldRead(read(self), i, facts.fields[i]));
  }
  add(KILN_KEYWORD("withMeta"), {self, meta}, copy);
}

Node* Analyzer::ConstructUserType(const TypeFacts& facts, Value name, ast::Nodes arguments) {
  const size_t count = facts.fields.size();
  if (IsCustomRecord(*facts.type)) {
    const Values defaults = CustomRecordDefaults(count - arguments.size());
    for (const Value value : defaults) arguments.push_back(Constant(value));
  }
  const bool has_hidden = facts.type->kind == TypeKind::kRecord && arguments.size() == count + 2;
  if (arguments.size() != count && !has_hidden) {
    FailWith(kIllegalArgumentExceptionType, name,
             "wrong number of arguments (" + std::to_string(arguments.size()) +
                 ") passed to the constructor of " + facts.type->name + ", which takes " +
                 std::to_string(count));
  }
  for (size_t i = 0; i < count; ++i) {
    const Type* tag = facts.fields[i].tag;
    if (IsPrimitive(tag)) arguments[i] = ConvertTo(arguments[i], *tag, IsMathUnchecked());
  }
  auto* node = Make<ast::NewInstance>(Kind::kNewInstance, facts.type);
  node->instantiated = facts.type;
  node->arguments.assign(arguments.begin(), arguments.begin() + count);
  if (!has_hidden) return node;
  return WithHint(NewPrimitiveCall("RecordWithExtras", {node, arguments[count], arguments.back()},
                                   place_.position),
                  facts.type);
}

// Null if the type has no such field.
Node* Analyzer::FindUserField(const TypeFacts& facts, const std::string& name, Node* instance) {
  std::optional<size_t> index;  // the last, since a field hides any that the class inherits
  for (size_t i = 0; const FieldFacts* field = FieldAt(facts, i); ++i) {
    const bool is_visible = !field->is_private || facts.ns == CurrentNamespace();
    if (is_visible && Munge(NameOf(field->name)) == Munge(name)) index = i;
  }
  if (!index) return nullptr;
  Node* checked = CastTo(instance, *facts.type, false);
  checked->type = facts.type;
  return NewFieldRead(checked, *index, *FieldAt(facts, *index));
}

Node* Analyzer::NewFieldRead(Node* instance, size_t index, const FieldFacts& field) {
  if (&field == HiddenFields()) return NewPrimitiveCall("Meta", {instance}, place_.position);
  if (&field == HiddenFields() + 1) {
    return NewPrimitiveCall("RecordOtherKeys", {instance}, place_.position);
  }
  auto* node = Make<ast::Field>(Kind::kGetField, field.tag);
  node->instance = instance;
  if (instance->type->kind == TypeKind::kSubclass) {
    node->instance = NewPrimitiveCall("SubclassFields", {instance}, place_.position);
    node->instance->type = instance->type;
  }
  node->index = index;
  node->name = InternKeyword(kNil, field.name.As<Symbol>()->name);
  node->is_volatile = field.is_volatile;
  return node;
}

}  // namespace kiln
