// An adapter is an instance of a user type, which is made when an interface first needs it. Its one
// field is the function.
#include "runtime/core/host/functional.h"

#include <algorithm>
#include <new>
#include <optional>

#include "runtime/core/errors.h"
#include "runtime/core/function.h"
#include "runtime/core/host/class_hooks.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_type.h"

namespace kiln {
namespace {

struct FunctionalInterface {
  const char* name;
  const char* method;
  size_t parameter_count;
  const Type* result;
};
constexpr FunctionalInterface kInterfaces[] = {
#define KILN_JVM_FUNCTIONAL(name, method, count, result) {name, method, count, &result},
#include "runtime/core/host/jvm_functional.def"
#undef KILN_JVM_FUNCTIONAL
};

const FunctionalInterface* Describe(std::string_view name) {
  const auto* found =
      std::ranges::find_if(kInterfaces, [&](const auto& each) { return each.name == name; });
  return found != std::end(kInterfaces) ? found : nullptr;
}

Value FunctionalHook(const Type& type) { return FindClassHook(type, KILN_KEYWORD("$functional")); }

const Type* ResultOfLetter(char letter) {
  switch (letter) {
    case 'Z': return &kPrimitiveBoolean;
    case 'J': return &kPrimitiveLong;
    case 'I': return &kPrimitiveInt;
    case 'D': return &kPrimitiveDouble;
    case 'V': return &kPrimitiveVoid;
    default: return &kObjectType;
  }
}

// The hook of a class file gives words such as "test Z1": the method, its result and its count of
// parameters. `words` is to keep the first.
std::optional<FunctionalInterface> Describe(const Type& interface, std::string& words) {
  if (const FunctionalInterface* known = Describe(interface.name)) return *known;
  const Value hook = FunctionalHook(interface);
  if (hook.IsNil()) return std::nullopt;
  words = ToUtf8(Invoke(hook, kNil));
  const size_t space = words.rfind(' ');
  words[space] = '\0';
  return FunctionalInterface{interface.name, words.c_str(), std::stoul(words.substr(space + 2)),
                             ResultOfLetter(words[space + 1])};
}

// The function of an adapter's method.
struct AdapterMethod : Object {
  const Type* result;
};

Value& FunctionOf(Value adapter) { return adapter.As<Instance>()->fields()[0]; }

KILN_INLINE Value ConvertResult(Value method, Value result) {
  const Type* declared = method.As<AdapterMethod>()->result;
  if (declared == &kPrimitiveBoolean) return BoxBoolean(result.IsTruthy());
  if (declared == &kPrimitiveLong) return BoxLong(ToLong(result));
  if (declared == &kPrimitiveInt) return BoxInt(ToInt(result));
  if (declared == &kPrimitiveDouble) return BoxDouble(ToDouble(result));
  return declared == &kPrimitiveVoid ? kNil : result;
}

Value InvokeAdapterMethod(Value self, Values arguments) {
  return ConvertResult(self, PassOn(FunctionOf(arguments[0]), arguments.From(1)));
}

template <typename... Arguments>
Value InvokeAdapterMethodDirectly(Value self, Value adapter, Arguments... arguments) {
  return ConvertResult(self, Invoke(FunctionOf(adapter), arguments...));
}

constinit const Type kAdapterMethodType{.name = "kiln.lang.AdapterMethod",
                                        .interfaces = kIFn,
                                        .calls = {.invoke1 = InvokeAdapterMethodDirectly,
                                                  .invoke2 = InvokeAdapterMethodDirectly,
                                                  .invoke3 = InvokeAdapterMethodDirectly,
                                                  .invoke_many = InvokeAdapterMethod}};

constexpr char kAdapterName[] = "kiln.lang.FunctionAdapter";

struct AdapterClass {
  const Type* interface;
  AdapterMethod function;
  UserMethod method;
  Value field;
  UserType type;
  const AdapterClass* next = nullptr;

  AdapterClass(const Type& implemented, const FunctionalInterface& description)
      : interface(&implemented),
        function{{&kAdapterMethodType}, description.result},
        method{MakeKeyword(description.method), description.parameter_count + 1, &function},
        field(MakeKeyword("function")),
        type(kAdapterName, TypeKind::kUser, implemented.interfaces, {&interface, 1}, {&field, 1},
             {}, {&method, 1}) {}
};

// Lists that only grow. If two threads race, an interface gets two classes, which does no harm.
constexpr size_t kAdapterLists = 31;
constinit const AdapterClass* adapter_classes[kAdapterLists] = {};

KILN_INLINE const AdapterClass*& AdapterListOf(const Type& interface) {
  return adapter_classes[reinterpret_cast<uintptr_t>(&interface) % kAdapterLists];
}

KILN_INLINE const UserType* KnownAdapterType(const Type& interface) {
  const AdapterClass* each = __atomic_load_n(&AdapterListOf(interface), __ATOMIC_ACQUIRE);
  while (each != nullptr && each->interface != &interface) each = each->next;
  return each != nullptr ? &each->type : nullptr;
}

// Null unless the interface is functional.
const UserType* AdapterTypeFor(const Type& interface) {
  if (const UserType* known = KnownAdapterType(interface)) return known;
  std::string words;
  const std::optional<FunctionalInterface> description = Describe(interface, words);
  if (!description) return nullptr;
  auto* made = new (AllocateRoot(sizeof(AdapterClass))) AdapterClass(interface, *description);
  while (!__atomic_compare_exchange_n(&AdapterListOf(interface), &made->next, made, false,
                                      __ATOMIC_RELEASE, __ATOMIC_ACQUIRE)) {
  }
  return &made->type;
}

KILN_INLINE Value NewAdapter(const UserType& type, Value function) {
  const Value adapter = NewFixedInstance(type, 1);
  FunctionOf(adapter) = function;
  return adapter;
}

[[gnu::noinline]] Value AdaptAnything(Value value, Value interface) {
  const Type& wanted = *AsClass(CheckReceiver(interface, kClassType));
  if (!Implements(value, Interface::kIFn) || IsInstance(value, wanted)) return value;
  const UserType* type = AdapterTypeFor(wanted);
  return type != nullptr ? NewAdapter(*type, value) : value;
}

}  // namespace

bool IsFunctionalInterface(std::string_view name) { return Describe(name) != nullptr; }

bool IsFunctionalInterface(const Type& type) {
  if (type.IsUserInterface()) return !FunctionalHook(type).IsNil();
  return type.IsColdInterface() && IsFunctionalInterface(type.name);
}

// No `fn` implements a functional interface itself.
Value AsFunctional(Value value, Value interface) {
  const bool is_fn = value.IsObject() && value.object->type->kind == TypeKind::kFunction;
  const UserType* type =
      is_fn && interface.Is(kClassType) ? KnownAdapterType(*AsClass(interface)) : nullptr;
  return type != nullptr ? NewAdapter(*type, value) : AdaptAnything(value, interface);
}

Value AdaptedFunction(Value value) {
  return TypeOf(value)->name == kAdapterName ? FunctionOf(value) : value;
}

}  // namespace kiln
