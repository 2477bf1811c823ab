// The tables of facts about vars and user types. An entry lives for ever.
#include "transpiler/tree/facts.h"

#include <pthread.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "runtime/core/collections/cursor.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/state/registry.h"
#include "runtime/core/subclass.h"
#include "runtime/core/text/munge.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

// Not a recursive mutex, which knows its owner by an id that a fork changes.
pthread_mutex_t analysis_mutex = PTHREAD_MUTEX_INITIALIZER;
constinit thread_local int analysis_depth = 0;
Value user_method_names;  // a map to true
Value user_member_names;  // the same, with munged strings as keys

std::vector<const TypeFacts*>& Subclasses() {
  static auto& all = *new std::vector<const TypeFacts*>;
  return all;
}

Value MungedName(Value name) { return NewString(Munge(ToUtf8(name.As<Name>()->name))); }

void NoteMemberName(Value name) {
  user_member_names = Assoc(user_member_names, MungedName(name), kTrue);
}

template <typename Facts>
Facts*& EntryFor(const void* key) {
  static auto& table = *new std::unordered_map<const void*, Facts*>;
  return table[key];
}

template <typename T>
Span<T> Kept(const GcVector<T>& items) {
  return *GcNew<GcVector<T>>(items);
}

// Nothing changes a type through these facts, since a new definition makes a new type.
TypeFacts* DescribeCompiledType(const UserType& type) {
  auto* facts = new (AllocateRoot(sizeof(TypeFacts))) TypeFacts{const_cast<UserType*>(&type)};
  for (size_t i = 0; i < type.field_names.size; ++i) {
    facts->fields.push_back(
        {NewSymbol(kNil, type.field_names[i].As<Name>()->name), type.field_types[i]});
  }
  for (const UserMethod& method : type.methods) facts->AddMethodName(method.name);
  return facts;
}

// `eval` must know the names in the program's own types too. Most forms never ask.
void NoteNamesOfCompiledTypes() {
  const AnalysisLock lock;
  static bool has_noted = false;
  if (std::exchange(has_noted, true)) return;
  for (const CompiledUnit* unit : CompiledUnits()) {
    for (const Type* type : unit->types) FactsOfType(type);
  }
}

}  // namespace

AnalysisLock::AnalysisLock() {
  if (analysis_depth++ == 0) pthread_mutex_lock(&analysis_mutex);
}

AnalysisLock::~AnalysisLock() {
  if (--analysis_depth == 0) pthread_mutex_unlock(&analysis_mutex);
}

const Signature* VarFacts::SignatureFor(size_t argument_count) const {
  const Signature* variadic = nullptr;
  for (const Signature& signature : signatures) {
    if (!signature.is_variadic && signature.required == argument_count) return &signature;
    if (signature.is_variadic && signature.required <= argument_count) variadic = &signature;
  }
  return variadic;
}

std::string VarFacts::DescribeArities() const {
  const size_t hidden = HasFlag(var, kVarMacro) ? 2 : 0;
  std::map<size_t, bool> is_variadic;  // by the number of required arguments
  for (const Signature& signature : signatures) {
    is_variadic[signature.required - std::min(hidden, signature.required)] |= signature.is_variadic;
  }
  std::string text;
  for (const auto& [count, takes_more] : is_variadic) {
    if (!text.empty()) text += count == is_variadic.rbegin()->first ? " or " : ", ";
    text += (takes_more ? "at least " : "") + std::to_string(count);
  }
  return text;
}

VarFacts& FactsOf(Var* var) {
  VarFacts*& facts = EntryFor<VarFacts>(var);
  if (facts == nullptr) facts = new (AllocateRoot(sizeof(VarFacts))) VarFacts{.var = var};
  return *facts;
}

std::string VarName(const Var* var) { return StrText(var->ns_name) + "/" + StrText(var->name); }

bool IsCoreVar(const Var* var) {
  return Equiv(var->ns_name, KILN_SYMBOL("clojure.core").As<Symbol>()->name);
}

bool HasFlag(const Var* var, VarFlag flag) {
  return (__atomic_load_n(&var->flags, __ATOMIC_ACQUIRE) & flag) != 0;
}

void SetFlag(Var* var, VarFlag flag, bool on) {
  if (on) {
    __atomic_fetch_or(&var->flags, flag, __ATOMIC_ACQ_REL);
  } else {
    __atomic_fetch_and(&var->flags, ~flag, __ATOMIC_ACQ_REL);
  }
}

Value FieldFacts::OuterName() const {
  return is_private ? NewSymbol(kNil, NewString(kPrivateFieldMark + StrText(name))) : name;
}

void TypeFacts::SetFields(const GcVector<FieldFacts>& new_fields) {
  fields = new_fields;
  GcVector<Value> names;
  GcVector<const Type*> types;
  for (const FieldFacts& field : fields) {
    names.push_back(InternKeyword(kNil, field.OuterName().As<Symbol>()->name));
    NoteMemberName(field.OuterName());
    types.push_back(IsPrimitive(field.tag) ? field.tag : nullptr);
  }
  type->field_names = Kept(names);
  type->field_types = Kept(types);
}

void TypeFacts::Implement(const Type& interface) {
  if (std::find(interfaces.begin(), interfaces.end(), &interface) != interfaces.end()) return;
  interfaces.push_back(&interface);
  type->interfaces |= interface.interfaces;
  if (interface.interface != Interface::kNone) return;
  const Span<const Type*> listed = type->listed_interfaces();
  GcVector<const Type*> others(listed.begin(), listed.end());
  others.push_back(&interface);
  type->set_listed_interfaces(Kept(others));
}

void TypeFacts::AddMethodName(Value name) {
  if (std::find(method_names.begin(), method_names.end(), name) != method_names.end()) return;
  method_names.push_back(name);
  NoteMemberName(name);
  user_method_names = Assoc(user_method_names, name, kTrue);
}

TypeFacts& NewUserType(std::string_view class_name, TypeKind kind, Value ns) {
  auto* name = static_cast<char*>(AllocateRoot(class_name.size() + 1));
  class_name.copy(name, class_name.size());
  const InterfaceSet implied = kind == TypeKind::kRecord ? kRecordInterfaces : kNoInterfaces;
  auto* type = new (AllocateRoot(sizeof(UserType))) UserType(name, kind, implied, {}, {}, {}, {});
  auto* facts = new (AllocateRoot(sizeof(TypeFacts))) TypeFacts{.type = type, .ns = ns};
  EntryFor<TypeFacts>(type) = facts;
  return *facts;
}

TypeFacts& NewSubclass(std::string_view class_name, ClassForm form, const Type& superclass,
                       Value ns) {
  TypeFacts& facts = NewUserType(class_name, TypeKind::kUser, ns);
  Inherit(facts, form, superclass);
  return facts;
}

void Inherit(TypeFacts& facts, ClassForm form, const Type& superclass) {
  UserType& type = *facts.type;
  type.form = form;
  type.superclass = &superclass;
  type.interfaces |= superclass.interfaces;
  if (BuiltInBase(&superclass)->is_extensible) {
    type.kind = TypeKind::kSubclass;
    type.slots = GcNew<Slots>();
  }
  facts.SetFields(InheritedFields(type));
  Subclasses().push_back(&facts);
}

GcVector<FieldFacts> InheritedFields(const Type& type) {
  const TypeFacts* parent = FactsOfType(type.superclass);
  GcVector<FieldFacts> fields = parent != nullptr ? parent->fields : GcVector<FieldFacts>();
  for (FieldFacts& field : fields) {
    field.name = field.OuterName();
    field.is_private = false;
  }
  return fields;
}

bool IsMethodOfSubclass(const Type& type, Value name) {
  return std::ranges::any_of(Subclasses(), [&](const TypeFacts* facts) {
    return IsSubtype(facts->type, &type) && std::ranges::count(facts->method_names, name) != 0;
  });
}

TypeFacts* FactsOfType(const Type* type) {
  TypeFacts*& facts = EntryFor<TypeFacts>(type);
  const bool is_compiled =
      facts == nullptr && type != nullptr && (HasUserMethods(type) || type->IsUserInterface());
  if (is_compiled) facts = DescribeCompiledType(*static_cast<const UserType*>(type));
  return facts;
}

bool IsUserMethodName(Value name) {
  NoteNamesOfCompiledTypes();
  return Contains(user_method_names, name);
}

bool IsUserMemberName(Value name) {
  NoteNamesOfCompiledTypes();
  return Contains(user_member_names, MungedName(name));
}

std::set<std::string> UserMemberNames() {
  std::set<std::string> names;
  for (const Value entry : Each(user_member_names)) names.insert(ToUtf8(Key(entry)));
  return names;
}

std::string UserClassName(std::string ns_name, const std::string& name) {
  std::replace(ns_name.begin(), ns_name.end(), '-', '_');
  return ns_name + "." + name;
}

bool IsHomeOfClass(std::string_view ns_name) { return IsPlatformName(ns_name); }

std::string HomeOfClass(std::string_view class_name) {
  if (!IsHomeOfClass(class_name)) return "";
  const std::string outer(class_name.substr(0, class_name.find('$')));
  const auto is_upper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  std::string home;
  for (size_t i = 0; i < outer.size(); ++i) {
    const bool starts_word = is_upper(outer[i]) && outer[i - 1] != '.' &&
                             (!is_upper(outer[i - 1]) || is_lower(outer[i + 1]));
    if (starts_word) home += '-';
    home += is_upper(outer[i]) ? static_cast<char>(outer[i] - 'A' + 'a') : outer[i];
  }
  return home == outer ? "" : home;
}

std::string SharedHomeOfClass(std::string_view class_name) {
  if (HomeOfClass(class_name).empty()) return "";
  const bool is_exception = class_name.ends_with("Exception") || class_name.ends_with("Error");
  return std::string(class_name.substr(0, class_name.rfind('.'))) +
         (is_exception ? ".exceptions" : ".other-classes");
}

std::string_view Lasting(const std::string& text) {
  auto* copy = static_cast<char*>(AllocatePointerFree(text.size() + 1));
  return {copy, text.copy(copy, text.size())};
}

const Type* FindPrimitive(std::string_view name) {
  for (const Type* primitive :
       {&kPrimitiveLong, &kPrimitiveInt, &kPrimitiveShort, &kPrimitiveByte, &kPrimitiveDouble,
        &kPrimitiveFloat, &kPrimitiveChar, &kPrimitiveBoolean}) {
    if (name == primitive->name) return primitive;
  }
  return nullptr;
}

}  // namespace kiln
