// Proxies whose classes or methods are given at run time: get-proxy-class, init-proxy and their
// kin.
//
// The methods of a `proxy` form are its type's, as those of a `reify` are. Once an instance is
// given mappings, it keeps them in a field and moves to a variant of its type, whose methods look
// there.
#include <algorithm>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/function.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/selector.h"
#include "runtime/core/subclass.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/munge.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_slots.h"
#include "runtime/dynamic/clojure_members.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/dynamic/reflector.h"

namespace kiln {

extern const Type kProxiesType;
constinit const Type kProxiesType{.name = "kiln.lang.Proxies"};

namespace {

// With the instance, that of the longest `invoke`.
constexpr size_t kMostParameters = 22;

constinit Mutex variants_mutex;
constinit Value variants;  // by a vector of a class and the set of names that it looks up

template <typename T>
Span<T> Kept(const GcVector<T>& items) {
  auto* copy = static_cast<T*>(AllocateRoot(items.size() * sizeof(T) + 1));
  std::ranges::copy(items, copy);
  return {copy, items.size()};
}

const UserType& ExpectProxyClass(const Type* type) {
  if (type == nullptr || !HasUserMethods(type) ||
      static_cast<const UserType*>(type)->form != ClassForm::kProxy) {
    ThrowNew(kClassCastExceptionType, "%s is not the class of a proxy",
             type != nullptr ? type->name : "nil");
  }
  return *static_cast<const UserType*>(type);
}

Values FieldNamesOf(const Type& type) {
  return HasUserMethods(&type) ? static_cast<const UserType&>(type).field_names : Values();
}

Value FieldsOf(Value proxy) {
  return TypeOf(proxy)->kind == TypeKind::kSubclass ? SubclassFields(proxy) : proxy;
}

Value& MappingsField(Value proxy) {
  const UserType& type = ExpectProxyClass(ClassOf(proxy));
  return FieldsOf(proxy).As<Instance>()->fields()[FieldNamesOf(*type.superclass).size];
}

UserType& NewProxyType(const char* name, const Type& superclass, Values field_names,
                       Span<UserMethod> methods) {
  const bool is_subclass = BuiltInBase(&superclass)->is_extensible;
  return *new (AllocateRoot(sizeof(UserType)))
      UserType(name, is_subclass ? TypeKind::kSubclass : TypeKind::kUser, superclass.interfaces, {},
               field_names, {}, methods,
               {ClassForm::kProxy, &superclass, is_subclass ? GcNew<Slots>() : nullptr});
}

// A function that stands for all the methods of one name.
struct NamedMethod : Object {
  const UserType* owner;
  Value name;  // a String
};

Value NewNamedMethod(const Type& kind, const UserType& owner, Value name) {
  auto* method = New<NamedMethod>(kind);
  method->owner = &owner;
  method->name = name;
  return method;
}

Value CallInheritedMethod(const NamedMethod& method, Values arguments) {
  const std::string name = ToUtf8(method.name);
  const Type& superclass = *method.owner->superclass;
  const auto serves = [&](const HostMember* member) {
    return member->kind == MemberKind::kMethod && member->parameters.size == arguments.size;
  };
  if (std::ranges::none_of(FindMembers(&superclass, name), serves)) {
    ThrowMissingMethod(arguments[0], name.c_str(), arguments.size);
  }
  const BaseCall call(arguments[0], MakeKeyword(name), superclass);
  return CallMethodReflectively(name, arguments);
}

Value CallMappedMethod(Value self, Values arguments) {
  const NamedMethod& method = *self.As<NamedMethod>();
  const Value function = Get(LoadShared(MappingsField(arguments[0])), method.name);
  return function.IsNil() ? CallInheritedMethod(method, arguments) : PassOn(function, arguments);
}

Value CallWrittenMethod(Value self, Values arguments) {
  const NamedMethod& named = *self.As<NamedMethod>();
  for (const UserMethod& method : named.owner->methods) {
    if (method.arity == arguments.size &&
        IsSameMemberName(method.name, MakeKeyword(ToUtf8(named.name)))) {
      CheckReceiver(arguments[0], *named.owner);
      return PassOn(method.function, arguments);
    }
  }
  if (arguments.empty()) ThrowArity(self, 0);
  return CallInheritedMethod(named, arguments);
}

constinit const Type kMappedMethodType =
    FunctionType("clojure.core$mapped_method", {.invoke_many = CallMappedMethod});
constinit const Type kWrittenMethodType =
    FunctionType("clojure.core$proxy_method", {.invoke_many = CallWrittenMethod});

Value WrittenMappings(const UserType& type) {
  Value mappings = NewArrayMap({});
  for (const UserMethod& method : type.methods) {
    const Value name = method.name.As<Name>()->name;
    mappings = Assoc(mappings, name, NewNamedMethod(kWrittenMethodType, type, name));
  }
  return mappings;
}

const UserType& VariantOf(const UserType& type, Value names) {
  const Value key = NewVector({{ClassValue(type), names}});
  const Locked locked(variants_mutex);
  if (const Value known = Get(variants, key); !known.IsNil()) {
    return *static_cast<const UserType*>(AsClass(known));
  }
  GcVector<UserMethod> methods;
  for (const Value name : Each(names)) {
    const Value function = NewNamedMethod(kMappedMethodType, type, name);
    // The JVM knows a protocol's method by its munged name.
    for (const std::string& spelling : {ToUtf8(name), Demunge(ToUtf8(name))}) {
      for (size_t arity = 1; arity <= kMostParameters; ++arity) {
        methods.push_back({MakeKeyword(spelling), arity, function});
      }
    }
  }
  UserType& variant = NewProxyType(type.name, type, type.field_names, Kept(methods));
  variant.public_class = &type;
  variants = Assoc(variants, key, ClassValue(variant));
  return variant;
}

const Type* BaseForSubclasses(const Type* type) {
  if (type == &kObjectType || type->is_extensible) return type;
  if (HasUserMethods(type) && static_cast<const UserType*>(type)->MayHaveSubclasses()) return type;
  if (const Type* inherited = FindClass(type->name + std::string("$Inherited"))) return inherited;
  ThrowNew(kIncompatibleClassChangeErrorType, "Kiln cannot extend the class %s", type->name);
}

// An instance whose fields are nil, zero or false.
Value NewBlankInstance(const UserType& type) {
  const Value blank = NewInstance(type, type.field_names.size);
  for (size_t i = 0; i < type.field_types.size; ++i) {
    const Type* primitive = type.field_types[i];
    if (primitive != nullptr)
      blank.As<Instance>()->fields()[i] = Nth(NewArray(*ArrayTypeOf(*primitive), 1), 0);
  }
  return blank;
}

// The members that a subclass's constructor may call, which take `count` arguments.
GcVector<const HostMember*> ConstructorsOf(const Type& type, std::string_view name, size_t count) {
  GcVector<const HostMember*> found;
  for (const HostMember* member : FindMembers(&type, name)) {
    if (member->owner == &type && !member->is_private && member->parameters.size == count) {
      found.push_back(member);
    }
  }
  return found;
}

UserType& NewTypeOfProxies(Value name, Value base, Value interfaces, GcVector<const Type*> listed) {
  const Type& superclass = *BaseForSubclasses(&Supported(AsClass(CheckReceiver(base, kClassType))));
  const Values inherited = FieldNamesOf(superclass);
  GcVector<Value> fields(inherited.begin(), inherited.end());
  fields.push_back(MakeKeyword(kPrivateFieldMark + std::string("__mappings")));
  const std::string text = ToUtf8(name);
  UserType& type = NewProxyType(Kept(GcVector<char>(text.begin(), text.end())).data, superclass,
                                Kept(fields), {});
  if (HasUserMethods(&superclass)) {
    type.field_types = static_cast<const UserType&>(superclass).field_types;
  }
  for (const Value each : Each(interfaces)) {
    listed.push_back(AsClass(CheckReceiver(each, kClassType)));
    type.interfaces |= listed.back()->interfaces;
  }
  type.set_listed_interfaces(Kept(listed));
  return type;
}

}  // namespace

Value NewProxyClass(Value name, Value base, Value interfaces) {
  return ClassValue(NewTypeOfProxies(name, base, interfaces, {&kIProxyType}));
}

// For java.lang.reflect.Proxy. Each method is a vector of its name, the classes of its parameters
// and its function. The first of a name and an arity also serves calls that select no overload.
Value NewProxyClassWith(Value name, Value base, Value interfaces, Value described) {
  GcVector<UserMethod> methods;
  for (const Value method : Each(described)) {
    const std::string text = ToUtf8(ExpectString(Nth(method, 0)));
    GcVector<const Type*> parameters;
    for (const Value each : Each(Nth(method, 1))) {
      parameters.push_back(AsClass(CheckReceiver(each, kClassType)));
    }
    const UserMethod plain{MakeKeyword(text), parameters.size() + 1, Nth(method, 2)};
    const auto is_same = [&](const UserMethod& other) {
      return other.name == plain.name && other.arity == plain.arity;
    };
    if (std::ranges::none_of(methods, is_same)) methods.push_back(plain);
    if (parameters.empty()) continue;
    methods.push_back({OverloadSelector(text, parameters), plain.arity, plain.function});
  }
  UserType& type = NewTypeOfProxies(name, base, interfaces, {});
  type.methods = Kept(methods);
  return ClassValue(type);
}

Value ConstructProxy(Value proxy_class, Value given) {
  const UserType& type = ExpectProxyClass(AsClass(CheckReceiver(proxy_class, kClassType)));
  const Type& superclass = *type.superclass;
  const Value blank = NewBlankInstance(type);
  GcVector<Value> arguments = ItemsOf(given);
  if (!superclass.is_extensible) arguments.insert(arguments.begin(), blank);
  if (&superclass == &kObjectType && arguments.size() == 1) return blank;
  const auto constructors = ConstructorsOf(
      superclass, superclass.is_extensible ? "new" : kInitializerName, arguments.size());
  if (constructors.empty()) {
    ThrowNew(kIllegalArgumentExceptionType, "No matching ctor found for class %s", type.name);
  }
  const Value object = CallBestMember(constructors, KILN_KEYWORD("new"), false, arguments);
  return superclass.is_extensible ? Adopt(object, blank) : object;
}

Value ProxyMappings(Value proxy) {
  const Value mappings = LoadShared(MappingsField(proxy));
  return mappings.IsNil() ? WrittenMappings(ExpectProxyClass(ClassOf(proxy))) : mappings;
}

void SetProxyMappings(Value proxy, Value mappings) {
  const UserType& type = ExpectProxyClass(ClassOf(proxy));
  // What the form wrote is looked up too, since the new mappings may leave it out.
  Value names = NewSetLiteral({});
  for (const Value map : {WrittenMappings(type), mappings}) {
    for (const Value entry : Each(map)) names = Conj(names, CheckReceiver(Key(entry), kStringType));
  }
  const UserType& variant = VariantOf(type, names);
  StoreShared(MappingsField(proxy), mappings.IsNil() ? NewArrayMap({}) : mappings);
  const Value fields = FieldsOf(proxy);
  __atomic_store_n(&fields.object->type, &variant, __ATOMIC_RELEASE);
  if (fields != proxy) Adopt(proxy, fields);
}

namespace {

constexpr Member kProxiesMembers[] = {
    KILN_MEMBER("static Class newClass(String, Class, Object)", NewProxyClass),
    KILN_MEMBER("static Class newClass(String, Class, Object, Object)", NewProxyClassWith),
    KILN_MEMBER("static Object construct(Class, Object)", ConstructProxy),
    KILN_MEMBER("static Object mappings(Object)", ProxyMappings),
    KILN_MEMBER("static void setMappings(Object, IPersistentMap)", SetProxyMappings),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kProxiesType, kProxiesMembers)};

}  // namespace

KILN_MODULE(Proxies, kClasses);

}  // namespace kiln
