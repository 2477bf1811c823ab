// An adapter is an instance of a user type, which is made when an interface first needs it. Its one
// field is the function.
#include "runtime/core/host/functional.h"

#include <algorithm>
#include <new>

#include "runtime/core/errors.h"
#include "runtime/core/function.h"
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

// A list that only grows. If two threads race, an interface gets two classes, which does no harm.
constinit const AdapterClass* adapter_classes = nullptr;

// Null unless the interface is functional.
const UserType* AdapterTypeFor(const Type& interface) {
  const AdapterClass* first = __atomic_load_n(&adapter_classes, __ATOMIC_ACQUIRE);
  for (const AdapterClass* each = first; each != nullptr; each = each->next) {
    if (each->interface == &interface) return &each->type;
  }
  const FunctionalInterface* description = Describe(interface.name);
  if (description == nullptr) return nullptr;
  auto* made = new (AllocateRoot(sizeof(AdapterClass))) AdapterClass(interface, *description);
  made->next = first;
  while (!__atomic_compare_exchange_n(&adapter_classes, &made->next, made, false, __ATOMIC_RELEASE,
                                      __ATOMIC_ACQUIRE)) {
  }
  return &made->type;
}

}  // namespace

bool IsFunctionalInterface(std::string_view name) { return Describe(name) != nullptr; }

Value AsFunctional(Value value, Value interface) {
  const Type& wanted = *AsClass(CheckReceiver(interface, kClassType));
  if (!Implements(value, Interface::kIFn) || IsInstance(value, wanted)) return value;
  const UserType* type = AdapterTypeFor(wanted);
  if (type == nullptr) return value;
  const Value adapter = NewFixedInstance(*type, 1);
  FunctionOf(adapter) = value;
  return adapter;
}

Value AdaptedFunction(Value value) {
  return TypeOf(value)->name == kAdapterName ? FunctionOf(value) : value;
}

}  // namespace kiln
