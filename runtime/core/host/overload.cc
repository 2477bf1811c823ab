// Chooses among overloads by the classes of the arguments, with the leniency of JVM reflection.
#include "runtime/core/host/overload.h"

#include <algorithm>

#include "runtime/core/function.h"
#include "runtime/core/host/functional.h"
#include "runtime/core/host/lacking.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/host/reflection.h"
#include "runtime/core/host/selector.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/numbers/other_number.h"
#include "runtime/core/subclass.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_slots.h"
#include "runtime/core/user_type.h"

namespace kiln {
namespace {

// What it costs to pass an argument for a parameter. The overload with the least sum wins.
enum Cost : int {
  kExact = 0,
  kNarrowed = 1,  // a Long for an int
  kBoxed = 2,
  kAdapted = 3,  // a function for a functional interface
  // Added for a method's int. As in the JVM's reflection, a list then removes a number by value.
  kYieldsToBoxed = 3,
  kWidened = 32,  // an Integer for a long, which is tried only when nothing else fits
  kWidenedAndNarrowed = kWidened + kNarrowed,
  kMismatch = 1024,
};

bool IsSmallInteger(Value value) {
  return value.IsSmall(SmallKind::kInteger) || value.IsSmall(SmallKind::kShort) ||
         value.IsSmall(SmallKind::kByte);
}

Cost CostOf(Value argument, const Type* parameter) {
  if (parameter->kind != TypeKind::kPrimitive) {
    if (argument.IsNil() || IsInstance(argument, *parameter)) return kBoxed;
    return Implements(argument, Interface::kIFn) && IsFunctionalInterface(*parameter) ? kAdapted
                                                                                      : kMismatch;
  }
  if (parameter == &kPrimitiveLong) {
    return IsLong(argument) ? kExact : IsSmallInteger(argument) ? kWidened : kMismatch;
  }
  if (parameter == &kPrimitiveInt) {
    if (argument.IsSmall(SmallKind::kInteger)) return kExact;
    if (IsLong(argument)) return kNarrowed;
    return IsSmallInteger(argument) ? kWidenedAndNarrowed : kMismatch;
  }
  if (parameter == &kPrimitiveDouble) {
    if (argument.IsDouble()) return kExact;
    return argument.IsSmall(SmallKind::kFloat) ? kWidened : kMismatch;
  }
  const bool exact = parameter == &kPrimitiveBoolean ? argument.IsBoolean()
                     : parameter == &kPrimitiveChar  ? argument.IsChar()
                     : parameter == &kPrimitiveFloat ? argument.IsSmall(SmallKind::kFloat)
                     : parameter == &kPrimitiveShort ? argument.IsSmall(SmallKind::kShort)
                                                     : argument.IsSmall(SmallKind::kByte);
  return exact ? kExact : kMismatch;
}

Value Coerce(Value argument, const Type* parameter) {
  if (parameter->IsColdInterface()) argument = AsFunctional(argument, ClassValue(*parameter));
  if (parameter->kind != TypeKind::kPrimitive) return CheckCast(argument, *parameter);
  if (parameter == &kPrimitiveBoolean) return CheckReceiver(argument, kBooleanType);
  if (parameter == &kPrimitiveChar) return CheckReceiver(argument, kCharacterType);
  if (!argument.IsFixnum() && !IsAnyNumber(argument)) {
    if (argument.IsNil()) ThrowWrongType(argument, *parameter);
    ThrowNew(kIllegalArgumentExceptionType, "Unexpected param type, expected: %s, given: %s",
             parameter->name, ClassOf(argument)->name);
  }
  if (parameter == &kPrimitiveLong) return BoxLong(UncheckedToLong(argument));
  if (parameter == &kPrimitiveInt) return BoxInt(UncheckedToInt(argument));
  if (parameter == &kPrimitiveDouble) return BoxDouble(ToDouble(argument));
  if (parameter == &kPrimitiveFloat) return BoxFloat(UncheckedToFloat(argument));
  if (parameter == &kPrimitiveShort) return BoxShort(UncheckedToShort(argument));
  return BoxByte(UncheckedToByte(argument));
}

bool SameTypes(Span<const Type*> a, Span<const Type*> b) {
  for (size_t i = 0; i < a.size; ++i) {
    if (a[i] != b[i]) return false;
  }
  return true;
}

std::string NameOf(const OverloadSet& set) { return ToUtf8(set.name.As<Name>()->name); }

std::string ClassNames(Values arguments) {
  std::string classes;
  for (Value argument : arguments) {
    classes += classes.empty() ? "" : ", ";
    classes += TypeOf(argument)->name;
  }
  return classes;
}

// Whether the JVM would call `lacking` rather than the best of Kiln's overloads, which has these
// parameters and this cost. `given` and `parameters` leave out the receiver.
bool IsPreferred(const LackingOverload& lacking, Values given, Span<const Type*> parameters,
                 int best_cost) {
  int cost = 0;
  bool is_narrower = lacking.is_rival && best_cost < kWidened;
  bool is_different = false;
  for (size_t i = 0; i < given.size; ++i) {
    const Type* parameter = ParameterNamed(lacking.parameters[i], given[i]);
    const bool is_adapted =
        Implements(given[i], Interface::kIFn) && IsFunctionalInterface(lacking.parameters[i]);
    cost += parameter != nullptr ? CostOf(given[i], parameter) : is_adapted ? kAdapted : kMismatch;
    is_narrower = is_narrower && parameter != nullptr && IsSubtype(parameter, parameters[i]);
    is_different = is_different || (is_narrower && parameter != parameters[i]);
  }
  if (best_cost < kWidened) return cost < kWidened && is_narrower && is_different;
  return cost < (best_cost < kMismatch ? kWidened : kMismatch);
}

// Whether the receiver may have members on the JVM that no table lists.
bool MayHaveUnlistedMember(Value receiver, std::string_view name) {
  // A function with primitive hints implements an interface for them.
  if (Implements(receiver, Interface::kFn) && name == "invokePrim") return true;
  return std::ranges::any_of(TypeOf(receiver)->listed_interfaces(),
                             [](const Type* each) { return each->kind == TypeKind::kUnsupported; });
}

// Throws if the JVM would call an overload that Kiln lacks. Otherwise it tells whether the JVM has
// any besides `best`, which may be null.
[[gnu::noinline]] bool CheckForGap(const OverloadSet& set, Values arguments, const Overload* best,
                                   int best_cost) {
  const size_t first = set.has_receiver ? 1 : 0;
  const Span<const Type*> parameters =
      best != nullptr ? best->parameters.From(first) : Span<const Type*>();
  std::vector<LackingOverload> others = LackingOverloadsOf(set, arguments);
  std::erase_if(others, [&](const LackingOverload& lacking) {
    return best != nullptr &&
           std::ranges::equal(lacking.parameters, parameters, {}, {}, &Type::name);
  });
  for (const LackingOverload& lacking : others) {
    if ((best == nullptr && others.size() == 1) ||
        IsPreferred(lacking, arguments.From(first), parameters, best_cost)) {
      ThrowLacking(NameOf(set), lacking);
    }
  }
  if (best == nullptr && set.has_receiver && !IsFieldSelector(set.name) &&
      MayHaveUnlistedMember(arguments[0], NameOf(set))) {
    ThrowNew(kNoSuchMethodErrorType, "Kiln has no member %s of %s", NameOf(set).c_str(),
             ClassOf(arguments[0])->name);
  }
  return !others.empty();
}

[[noreturn, gnu::cold]] void ThrowNoMatch(const OverloadSet& set, Values arguments) {
  const std::string name = NameOf(set);
  if (!set.has_receiver) {
    ThrowNew(kIllegalArgumentExceptionType, "No matching method %s found for the arguments (%s)",
             name.c_str(), ClassNames(arguments).c_str());
  }
  const char* owner = ClassOf(arguments[0])->name;
  if (arguments.size == 1) {
    ThrowNew(kIllegalArgumentExceptionType, "No matching field found: %s for class %s",
             name.c_str(), owner);
  }
  ThrowNew(kIllegalArgumentExceptionType,
           "No matching method %s found taking %zu args for class %s", name.c_str(),
           arguments.size - 1, owner);
}

// The function of the receiver's own method, however its name is munged, or nil.
Value OwnMethod(Value receiver, Value selector, size_t arity) {
  const auto count = static_cast<int64_t>(arity);
  if (const Value exact = FindOwnMethod(receiver, selector, count); !exact.IsNil()) return exact;
  for (const UserMethod& method : SlotMethodsOf(UserTypeOf(receiver)).table) {
    if (method.arity == arity && IsPlainSelector(method.name) &&
        IsSameMemberName(method.name, selector)) {
      return FindOwnMethod(receiver, method.name, count);
    }
  }
  return kNil;
}

// The value of the field, or kAbsent.
Value OwnField(const UserType& type, Value selector, Value instance) {
  // The fields of a reify are its metadata and the locals that it uses, which are not public.
  if (type.field_names.empty() || type.field_names[0] == KILN_KEYWORD("__meta")) return kAbsent;
  if (type.kind == TypeKind::kSubclass) instance = SubclassFields(instance);
  // Backwards, since a field hides any that the class inherits.
  for (size_t i = type.field_names.size; i-- > 0;) {
    if (type.field_names[i] == selector || IsSameMemberName(type.field_names[i], selector)) {
      return instance.As<Instance>()->fields()[i];
    }
  }
  return kAbsent;
}

// The classes of the arguments alone decide which overload suits them, so each thread remembers its
// recent choices. Overloads and types never die.
struct Choice {
  static constexpr size_t kMaxArguments = 4;

  const Overload* among;
  const Overload* chosen;
  bool adapts;  // a function
  const Type* types[kMaxArguments];

  bool Answers(const OverloadSet& set, Values arguments) const {
    if (among != set.overloads.data || chosen == nullptr) return false;
    if (chosen->parameters.size != arguments.size) return false;
    for (size_t i = 0; i < arguments.size; ++i) {
      if (types[i] != TypeOf(arguments[i])) return false;
    }
    return true;
  }
};
constexpr int kChoiceBits = 6;
constinit thread_local Choice recent_choices[1 << kChoiceBits] = {};

Choice& PlaceOfChoice(const OverloadSet& set, Values arguments) {
  constexpr uint64_t kSpreader = 0x9E3779B97F4A7C15;
  auto key = reinterpret_cast<uintptr_t>(set.overloads.data);
  for (const Value argument : arguments) {
    key = 3 * key + reinterpret_cast<uintptr_t>(TypeOf(argument));
  }
  return recent_choices[key * kSpreader >> (64 - kChoiceBits)];
}

}  // namespace

Value CallUserMember(const OverloadSet& set, Values arguments) {
  if (!set.has_receiver) return kAbsent;
  const Value receiver = arguments[0];
  if (receiver.IsNil()) {
    ThrowNew(kNullPointerExceptionType, "Cannot use the member %s of nil", NameOf(set).c_str());
  }
  if (!HasUserMethods(TypeOf(receiver))) return kAbsent;
  const auto& type = *static_cast<const UserType*>(receiver.object->type);
  if (!IsFieldSelector(set.name)) {
    const Value method = OwnMethod(receiver, set.name, arguments.size);
    if (!method.IsNil()) return PassOn(method, arguments);
    // The members of a cold interface serve only its built-in classes.
    for (const Overload& overload : set.overloads) {
      const Type* owner = overload.parameters[0];
      if (!overload.is_in_clojure && IsSubtype(&type, owner) && !MemberServes(*owner, type)) {
        ThrowMissingMethod(receiver, NameOf(set).c_str(), arguments.size);
      }
    }
    // A method that the type inherits, as a record does `size`, also comes before a field.
    const auto is_inherited = [&](const Overload& overload) {
      return overload.parameters.size == 1 && IsSubtype(&type, overload.parameters[0]);
    };
    if (arguments.size != 1 || std::ranges::any_of(set.overloads, is_inherited)) return kAbsent;
  }
  return OwnField(type, set.name, receiver);
}

size_t ChooseOverload(const OverloadSet& set, Values arguments, Value* coerced) {
  const size_t first = set.has_receiver ? 1 : 0;
  const Overload* best = nullptr;
  int best_cost = kMismatch;
  bool is_overloaded = false;
  for (const Overload& overload : set.overloads) {
    const Span<const Type*> parameters = overload.parameters;
    if (parameters.size != arguments.size) continue;
    if (set.has_receiver && !IsInstance(arguments[0], *parameters[0])) continue;
    int cost = 0;
    for (size_t i = first; i < arguments.size; ++i) {
      cost += CostOf(arguments[i], parameters[i]);
      if (set.has_receiver && parameters[i] == &kPrimitiveInt) cost += kYieldsToBoxed;
    }
    if (best != nullptr && !SameTypes(best->parameters.From(first), parameters.From(first))) {
      is_overloaded = true;
    }
    if (best == nullptr || cost < best_cost) {
      best = &overload;
      best_cost = cost;
    }
  }
  const bool may_be_gap = best == nullptr || (*set.lacking != '\0' && best_cost >= kWidened) ||
                          (HasLackingRival(set.lacking) && !best->is_in_clojure);
  if (may_be_gap && CheckForGap(set, arguments, best, best_cost)) is_overloaded = true;
  // A member without rivals is called whatever the arguments, and Coerce converts or rejects them.
  if (best == nullptr || (is_overloaded && best_cost >= kMismatch)) ThrowNoMatch(set, arguments);
  if (set.has_receiver) coerced[0] = arguments[0];
  for (size_t i = first; i < arguments.size; ++i) {
    coerced[i] = Coerce(arguments[i], best->parameters[i]);
  }
  return best - set.overloads.data;
}

Value CallOverloaded(const OverloadSet& set, Values arguments) {
  if (const Value result = CallUserMember(set, arguments); result != kAbsent) return result;
  Value coerced[kMaxMemberParameters];
  Choice& recent = PlaceOfChoice(set, arguments);
  if (recent.Answers(set, arguments)) {
    const Overload& chosen = *recent.chosen;
    // Arguments of these classes have passed their casts before.
    for (size_t i = 0; i < arguments.size; ++i) {
      const Type* parameter = chosen.parameters[i];
      const bool may_change = parameter->kind == TypeKind::kPrimitive ||
                              (recent.adapts && parameter->IsColdInterface());
      coerced[i] = may_change ? Coerce(arguments[i], parameter) : arguments[i];
    }
    return chosen.call(coerced);
  }
  const Overload& chosen = set.overloads[ChooseOverload(set, arguments, coerced)];
  if (arguments.size <= Choice::kMaxArguments) {
    const auto is_adapter = [](Value argument) { return AdaptedFunction(argument) != argument; };
    recent = {set.overloads.data, &chosen,
              std::any_of(coerced, coerced + arguments.size, is_adapter)};
    std::transform(arguments.begin(), arguments.end(), recent.types, TypeOf);
  }
  return chosen.call(coerced);
}

}  // namespace kiln
