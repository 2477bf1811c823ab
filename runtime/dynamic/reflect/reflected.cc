// The members of Constructor, Method and Field.
#include "runtime/dynamic/reflect/reflected.h"

#include <algorithm>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/dynamic/reflect/class_files.h"
#include "runtime/dynamic/reflector.h"
#include "runtime/java/lang/class.h"

namespace kiln {

extern const Type kExecutableType, kInvocationTargetExceptionType, kIllegalAccessExceptionType;

namespace {

const Reflected& MemberOf(Value self) { return *self.As<Reflected>(); }

// For an exception that is written in Clojure.
[[noreturn]] void ThrowByName(const char* type, const std::string& message) {
  Throw(ConstructReflectively(*ClassNamed(type), GcVector<Value>{NewString(message)}));
}

std::string TypeName(const Type* type) { return ToUtf8(ClassTypeName(ClassValue(*type))); }

std::string TypeNames(Value classes) {
  std::string names;
  for (const Value each : Each(classes)) {
    names += (names.empty() ? "" : ",") + TypeName(AsClass(each));
  }
  return names;
}

// The place of a number's box in Java's order of widening, or 0.
int WidthOf(Value value) {
  if (value.IsSmall(SmallKind::kByte)) return 1;
  if (value.IsSmall(SmallKind::kShort)) return 2;
  if (value.IsSmall(SmallKind::kInteger)) return 3;
  if (IsLong(value)) return 4;
  if (value.IsSmall(SmallKind::kFloat)) return 5;
  return value.IsDouble() ? 6 : 0;
}

// Unlike Clojure's own reflection, Java's only widens.
Value AsParameter(Value argument, const Type& parameter) {
  constexpr const Type* kWidening[] = {&kPrimitiveByte, &kPrimitiveShort, &kPrimitiveInt,
                                       &kPrimitiveLong, &kPrimitiveFloat, &kPrimitiveDouble};
  const auto* place = std::ranges::find(kWidening, &parameter);
  bool fits = argument.IsNil() || IsInstance(argument, parameter);
  if (place != std::end(kWidening)) {
    if (argument.IsChar()) argument = BoxInt(argument.AsChar());
    fits = WidthOf(argument) != 0 && WidthOf(argument) <= place - kWidening + 1;
  } else if (parameter.kind == TypeKind::kPrimitive) {
    fits = &parameter == &kPrimitiveChar ? argument.IsChar() : argument.IsBoolean();
  }
  if (!fits) ThrowNew(kIllegalArgumentExceptionType, "argument type mismatch");
  if (&parameter == &kPrimitiveShort) return BoxShort(ToLong(argument));
  if (&parameter == &kPrimitiveInt) return BoxInt(ToLong(argument));
  if (&parameter == &kPrimitiveLong) return BoxLong(ToLong(argument));
  if (&parameter == &kPrimitiveFloat) return BoxFloat(static_cast<float>(ToDouble(argument)));
  return &parameter == &kPrimitiveDouble ? BoxDouble(ToDouble(argument)) : argument;
}

// The caller is not known, so it is taken to be in the package of a class file's member.
bool IsOpen(const Reflected& member) {
  return member.is_accessible || member.Has(modifier::kPublic) ||
         (!member.place.IsNil() && !member.Has(modifier::kPrivate));
}

// What `use` takes. A static member ignores `receiver`.
GcVector<Value> CheckedArguments(const Reflected& member, Value receiver, Value given) {
  const std::string name = ToUtf8(member.name);
  if (!IsOpen(member)) {
    ThrowNew(kIllegalAccessExceptionType, "The member %s of %s is not public", name.c_str(),
             member.owner->name);
  }
  GcVector<Value> arguments = ItemsOf(given);
  if (member.HasReceiver() && !IsInstance(CheckReceiver(receiver, kObjectType), *member.owner)) {
    ThrowNew(kIllegalArgumentExceptionType, "object of type %s is not an instance of %s",
             ClassOf(receiver)->name, member.owner->name);
  }
  const GcVector<Value> parameters = ItemsOf(member.parameters);
  if (arguments.size() != parameters.size()) {
    ThrowNew(kIllegalArgumentExceptionType, "wrong number of arguments: %zu expected: %zu",
             arguments.size(), parameters.size());
  }
  for (size_t i = 0; i < arguments.size(); ++i) {
    arguments[i] = AsParameter(arguments[i], *AsClass(parameters[i]));
  }
  if (member.HasReceiver()) arguments.insert(arguments.begin(), receiver);
  return arguments;
}

}  // namespace

Value ArrayOf(const Type& component, Values items) {
  Array* array = NewArray(*ArrayTypeOf(component), static_cast<int64_t>(items.size));
  std::copy(items.begin(), items.end(), array->elements<Value>());
  return array;
}

Value ReflectedName(Value self) {
  return self.Is(kConstructorType) ? NewString(MemberOf(self).owner->name) : MemberOf(self).name;
}
Value ReflectedOwner(Value self) { return ClassValue(*MemberOf(self).owner); }
Value ReflectedResult(Value self) { return ClassValue(*MemberOf(self).result); }
int64_t ReflectedModifiers(Value self) { return MemberOf(self).modifiers; }
bool ReflectedIsSynthetic(Value self) { return MemberOf(self).Has(modifier::kSynthetic); }

// The JDK does not open its protected members.
bool ReflectedTrySetAccessible(Value self) {
  auto& member = *self.As<Reflected>();
  const bool is_of_jdk = std::string_view(member.owner->name).starts_with("java.");
  return member.is_accessible = !is_of_jdk || !member.Has(modifier::kProtected);
}
void ReflectedSetAccessible(Value self, bool is_wanted) {
  self.As<Reflected>()->is_accessible = false;
  if (!is_wanted || ReflectedTrySetAccessible(self)) return;
  ThrowByName("java.lang.reflect.InaccessibleObjectException",
              "Unable to make " + StrText(self) + " accessible");
}
bool ReflectedIsAccessible(Value self) { return MemberOf(self).is_accessible; }

bool ReflectedCanAccess(Value self, Value receiver) {
  const Reflected& member = MemberOf(self);
  if (member.HasReceiver() ? !IsInstance(receiver, *member.owner) : !receiver.IsNil()) {
    ThrowNew(kIllegalArgumentExceptionType, "This object does not suit %s", StrText(self).c_str());
  }
  const int of_owner = JvmModifiersOf(*member.owner).value_or(modifier::kPublic);
  return member.is_accessible ||
         (member.Has(modifier::kPublic) && (of_owner & modifier::kPublic) != 0);
}

Value ExecutableParameterTypes(Value self) {
  return ArrayOf(kClassType, ItemsOf(MemberOf(self).parameters));
}
Value ExecutableExceptionTypes(Value self) {
  return ArrayOf(kClassType, ItemsOf(MemberOf(self).exceptions));
}
int64_t ExecutableParameterCount(Value self) { return Count(MemberOf(self).parameters); }
bool ExecutableIsVarargs(Value self) { return MemberOf(self).Has(modifier::kVarargs); }

bool MethodIsBridge(Value self) { return MemberOf(self).Has(modifier::kBridge); }
bool MethodIsDefault(Value self) {
  return MemberOf(self).owner->kind == TypeKind::kInterface &&
         !MemberOf(self).Has(modifier::kAbstract | modifier::kStatic);
}

Value MethodInvoke(Value self, Value receiver, Value arguments) {
  const GcVector<Value> checked = CheckedArguments(MemberOf(self), receiver, arguments);
  try {
    return MemberOf(self).use(MemberOf(self), checked);
  } catch (const Thrown& thrown) {
    if (IsGapError(thrown.value())) throw;
    Throw(NewThrowable(kInvocationTargetExceptionType, kNil, thrown.value()));
  }
}
Value ConstructorNewInstance(Value self, Value arguments) {
  const int of_owner = static_cast<int>(ClassModifiers(ClassValue(*MemberOf(self).owner)));
  if ((of_owner & modifier::kAbstract) != 0) {
    ThrowByName("java.lang.InstantiationException", MemberOf(self).owner->name);
  }
  if ((of_owner & modifier::kEnum) != 0) {
    ThrowNew(kIllegalArgumentExceptionType, "Cannot reflectively create enum objects");
  }
  return MethodInvoke(self, kNil, arguments);
}

Value FieldGet(Value self, Value receiver) {
  return MemberOf(self).use(MemberOf(self), CheckedArguments(MemberOf(self), receiver, kNil));
}
void FieldSet(Value self, Value receiver, Value value) {
  const Reflected& field = MemberOf(self);
  CheckedArguments(field, receiver, kNil);
  const bool is_of_record =
      std::string_view(field.owner->superclass != nullptr ? field.owner->superclass->name : "") ==
      "java.lang.Record";
  if (field.Has(modifier::kFinal) &&
      (!field.is_accessible || !field.HasReceiver() || is_of_record)) {
    ThrowNew(kIllegalAccessExceptionType, "Can not set %s", StrText(self).c_str());
  }
  if (field.place.IsNil()) {
    ThrowNew(kNoSuchMethodErrorType, "Kiln cannot set %s by reflection", StrText(self).c_str());
  }
  StoreClassFileField(field, receiver, AsParameter(value, *field.result));
}
bool FieldIsEnumConstant(Value self) { return MemberOf(self).Has(modifier::kEnum); }

Value NewInvocationFailure(Value cause, Value message) {
  return NewThrowable(kInvocationTargetExceptionType, message, cause);
}
Value WrapInvocationFailure(Value cause) { return NewInvocationFailure(cause, kNil); }
Value NewAccessFailure(Value message) { return NewThrowable(kIllegalAccessExceptionType, message); }
Value NewPlainAccessFailure() { return NewAccessFailure(kNil); }

namespace {

Value ReflectedText(Value self) {
  const Reflected& member = MemberOf(self);
  const int hidden = self.Is(kFieldType) ? 0 : modifier::kBridge | modifier::kVarargs;
  std::string text = ModifierWords(member.modifiers & ~hidden);
  if (self.Is(kMethodType) && MethodIsDefault(self)) text += "default ";
  text += TypeName(member.result);
  if (!self.Is(kConstructorType)) text += " " + TypeName(member.owner) + "." + ToUtf8(member.name);
  if (!self.Is(kFieldType)) text += "(" + TypeNames(member.parameters) + ")";
  if (Count(member.exceptions) != 0) text += " throws " + TypeNames(member.exceptions);
  return NewString(text);
}

bool ReflectedEquals(Value self, Value other) {
  if (!other.Is(*TypeOf(self))) return false;
  const Reflected& a = MemberOf(self);
  const Reflected& b = MemberOf(other);
  return a.owner == b.owner && a.result == b.result && StringsEqual(a.name, b.name) &&
         Equals(a.parameters, b.parameters);
}

int64_t ReflectedHash(Value self) {
  const int64_t of_owner = StringHashCode(NewString(MemberOf(self).owner->name));
  return self.Is(kConstructorType) ? of_owner : of_owner ^ StringHashCode(MemberOf(self).name);
}

constexpr Slots kSlots{
    .to_string = ReflectedText, .equals = ReflectedEquals, .hash_code = ReflectedHash};

}  // namespace

constinit const Type kExecutableType = JvmClass({.name = "java.lang.reflect.Executable"});
constinit const Type kConstructorType =
    JvmClass({.name = "java.lang.reflect.Constructor", .slots = &kSlots});
constinit const Type kMethodType = JvmClass({.name = "java.lang.reflect.Method", .slots = &kSlots});
constinit const Type kFieldType = JvmClass({.name = "java.lang.reflect.Field", .slots = &kSlots});
constinit const Type kIllegalAccessExceptionType =
    PlainThrowableType("java.lang.IllegalAccessException", kReflectiveOperationExceptionType);

namespace {

constexpr Member kCommonMembers[] = {
    KILN_MEMBER("String getName()", ReflectedName),
    KILN_MEMBER("Class getDeclaringClass()", ReflectedOwner),
    KILN_MEMBER("int getModifiers()", ReflectedModifiers),
    KILN_MEMBER("boolean isSynthetic()", ReflectedIsSynthetic),
};
constexpr Member kAccessibleMembers[] = {
    KILN_MEMBER("boolean canAccess(Object)", ReflectedCanAccess),
    KILN_MEMBER("boolean isAccessible()", ReflectedIsAccessible),
    KILN_MEMBER("void setAccessible(boolean)", ReflectedSetAccessible),
    KILN_MEMBER("boolean trySetAccessible()", ReflectedTrySetAccessible),
};
constexpr Member kExecutableMembers[] = {
    KILN_MEMBER("Class[] getParameterTypes()", ExecutableParameterTypes),
    KILN_MEMBER("Class[] getExceptionTypes()", ExecutableExceptionTypes),
    KILN_MEMBER("int getParameterCount()", ExecutableParameterCount),
    KILN_MEMBER("boolean isVarArgs()", ExecutableIsVarargs),
};
constexpr Member kConstructorMembers[] = {
    KILN_MEMBER("Object newInstance(Object[])", ConstructorNewInstance)};
constexpr Member kMethodMembers[] = {
    KILN_MEMBER("Class getReturnType()", ReflectedResult),
    KILN_MEMBER("boolean isBridge()", MethodIsBridge),
    KILN_MEMBER("boolean isDefault()", MethodIsDefault),
    KILN_MEMBER("Object invoke(Object, Object[])", MethodInvoke),
};
constexpr Member kFieldMembers[] = {
    KILN_MEMBER("Class getType()", ReflectedResult),
    KILN_MEMBER("boolean isEnumConstant()", FieldIsEnumConstant),
    KILN_MEMBER("Object get(Object)", FieldGet),
    KILN_MEMBER("void set(Object, Object)", FieldSet),
};

constexpr Member kInvocationFailureMembers[] = {
    KILN_MEMBER("new(Throwable)", WrapInvocationFailure),
    KILN_MEMBER("new(Throwable, String)", NewInvocationFailure),
    KILN_MEMBER("Throwable getTargetException()", ThrowableCause),
};
constexpr Member kAccessFailureMembers[] = {KILN_MEMBER("new()", NewPlainAccessFailure),
                                            KILN_MEMBER("new(String)", NewAccessFailure)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kAccessibleObjectType, kAccessibleMembers),
    KILN_CLASS(kExecutableType, kCommonMembers),
    KILN_CLASS(kExecutableType, kExecutableMembers),
    KILN_CLASS(kConstructorType, kConstructorMembers),
    KILN_CLASS(kMethodType, kMethodMembers),
    KILN_CLASS(kFieldType, kCommonMembers),
    KILN_CLASS(kFieldType, kFieldMembers),
    KILN_CLASS(kInvocationTargetExceptionType, kInvocationFailureMembers),
    KILN_CLASS(kIllegalAccessExceptionType, kAccessFailureMembers),
};

}  // namespace

KILN_MODULE(Reflected, kClasses);

}  // namespace kiln
