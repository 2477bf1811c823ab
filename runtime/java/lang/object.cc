// The members of Object, Class, Boolean and the interfaces of functions, and the list of
// all built-in interfaces and primitive types.

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/equality.h"
#include "runtime/core/function.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/host/user_call.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_type.h"

namespace kiln {
namespace {

constexpr const Type* kBuiltInInterfaces[] = {
#define KILN_INTERFACE(name, jvm_name, parents) &k##name##Type,
#include "runtime/core/interfaces.def"
#undef KILN_INTERFACE
};

Value ClassOrNil(const Type* type) { return type == nullptr ? kNil : ClassValue(*type); }

const Type& ExpectClass(Value value) { return *AsClass(CheckReceiver(value, kClassType)); }

// The name as Java source has it, after `shorten` has been at the innermost class of an array.
std::string SourceNameOf(const Type* type, std::string (*shorten)(std::string)) {
  return type->kind == TypeKind::kArray ? SourceNameOf(type->component, shorten) + "[]"
                                        : shorten(type->name);
}

Value CallWithoutArguments(Value self, Value method_name) {
  if (!IsUserType(TypeOf(self))) return Invoke(self);
  return CallMethodOf(self, method_name);
}

}  // namespace

extern const Type kObjectsType;
constinit const Type kObjectsType{.name = "kiln.lang.Objects"};

Value NewPlainObject() { return New<Object>(kObjectType); }
Value ObjectClass(Value self) { return ClassOrNil(ClassOf(self)); }
bool ObjectIsInstance(Value type, Value value) { return IsInstance(value, ExpectClass(type)); }
Value ObjectCast(Value type, Value value) { return CheckCast(value, ExpectClass(type)); }
bool ObjectIsTrue(Value value) { return value == kTrue; }
bool ObjectIsFalse(Value value) { return value == kFalse; }

Value ClassName(Value self) { return NewString(AsClass(self)->name); }

Value ClassSimpleName(Value self) {
  return NewString(SourceNameOf(AsClass(self), [](std::string name) {
    // Only a built-in class can be nested. The `$` in a function's name is just a character.
    const bool is_built_in = name.starts_with("java.") || name.starts_with("clojure.lang.");
    return name.erase(0, name.find_last_of(is_built_in ? ".$" : ".") + 1);
  }));
}

Value ClassTypeName(Value self) {
  return NewString(SourceNameOf(AsClass(self), [](std::string name) { return name; }));
}

Value ClassCanonicalName(Value self) {
  return NewString(SourceNameOf(AsClass(self), [](std::string name) {
    if (!name.starts_with("java.") && !name.starts_with("clojure.lang.")) return name;
    for (char& letter : name) letter = letter == '$' ? '.' : letter;
    return name;
  }));
}

Value ClassPackageName(Value self) {
  const Type* type = AsClass(self);
  while (type->kind == TypeKind::kArray) type = type->component;
  if (type->kind == TypeKind::kPrimitive) return NewString("java.lang");
  const std::string_view name = type->name;
  const size_t dot = name.rfind('.');
  return NewString(name.substr(0, dot == std::string_view::npos ? 0 : dot));
}

bool ClassIsArray(Value self) { return AsClass(self)->kind == TypeKind::kArray; }
bool ClassIsInterface(Value self) { return AsClass(self)->kind == TypeKind::kInterface; }
bool ClassIsPrimitive(Value self) { return AsClass(self)->kind == TypeKind::kPrimitive; }
Value ClassComponentType(Value self) { return ClassOrNil(AsClass(self)->component); }
Value ClassArrayType(Value self) { return ClassValue(*ArrayTypeOf(*AsClass(self))); }

bool ClassIsAssignableFrom(Value self, Value other) {
  return IsSubtype(&ExpectClass(other), AsClass(self));
}

Value ClassSuperclass(Value self) {
  return ClassIsInterface(self) ? kNil : ClassOrNil(AsClass(self)->superclass);
}

// Those that the class gets neither from its superclass nor from another of its interfaces.
Value ClassInterfaces(Value self) {
  const Type* type = AsClass(self);
  GcVector<Value> direct;
  const bool is_user_interface = ClassIsInterface(self) && type->interface == Interface::kNone;
  if (IsUserType(type) || is_user_interface) {
    for (const Type* other : static_cast<const UserType*>(type)->other_interfaces) {
      direct.push_back(ClassValue(*other));
    }
  }
  InterfaceSet inherited = type->superclass != nullptr ? type->superclass->interfaces : 0;
  // Children come after their parents, so going backwards meets each child first.
  for (size_t index = std::size(kBuiltInInterfaces); index-- > 0;) {
    const Type* interface = kBuiltInInterfaces[index];
    if (interface == type || ((type->interfaces & ~inherited) >> index & 1) == 0) continue;
    direct.push_back(ClassValue(*interface));
    inherited |= interface->interfaces;
  }
  Array* array = NewArray(*ArrayTypeOf(kClassType), static_cast<int64_t>(direct.size()));
  for (size_t i = 0; i < direct.size(); ++i) array->elements<Value>()[i] = direct[i];
  return array;
}

Value BooleanTrueBox() { return kTrue; }
Value BooleanFalseBox() { return kFalse; }
Value BooleanPrimitiveType() { return ClassValue(kPrimitiveBoolean); }
Value BooleanValueOf(bool truth) { return BoxBoolean(truth); }
bool BooleanParse(Value text) {
  return !text.IsNil() && ascii::EqualsIgnoringCase(ToUtf8(text), "true");
}
Value BooleanFromString(Value text) { return BoxBoolean(BooleanParse(text)); }
// On the JVM, (Boolean. false) is an object of its own, which `if` takes for true.
Value NewBoolean(bool truth) {
  if (truth) return kTrue;
  ThrowNew(kNoSuchMethodErrorType,
           "Kiln has no constructor of a false Boolean: use Boolean/valueOf");
}
Value NewBooleanFromString(Value text) { return NewBoolean(BooleanParse(text)); }
Value BooleanText(bool truth) { return ToString(BoxBoolean(truth)); }
int64_t BooleanCompare(bool a, bool b) { return int64_t{a} - int64_t{b}; }
int64_t BooleanHashCode(bool truth) { return HashCode(BoxBoolean(truth)); }
bool BooleanAnd(bool a, bool b) { return a && b; }
bool BooleanOr(bool a, bool b) { return a || b; }
bool BooleanXor(bool a, bool b) { return a != b; }

extern const Type kVoidType;
constinit const Type kVoidType{.name = "java.lang.Void"};
Value VoidPrimitiveType() { return ClassValue(kPrimitiveVoid); }

Value FnInvoke0(Value f) { return Invoke(f); }
Value FnInvoke1(Value f, Value a) { return Invoke(f, a); }
Value FnInvoke2(Value f, Value a, Value b) { return Invoke(f, a, b); }
Value FnInvoke3(Value f, Value a, Value b, Value c) { return Invoke(f, a, b, c); }
Value FnInvoke4(Value f, Value a, Value b, Value c, Value d) { return Invoke(f, a, b, c, d); }
Value FnInvoke5(Value f, Value a, Value b, Value c, Value d, Value e) {
  Value arguments[] = {a, b, c, d, e};
  return InvokeMany(f, arguments);
}
Value FnInvoke6(Value f, Value a, Value b, Value c, Value d, Value e, Value g) {
  Value arguments[] = {a, b, c, d, e, g};
  return InvokeMany(f, arguments);
}

// What a user type's applyTo calls, so it must not go back to applyTo.
Value FnApplyToHelper(Value function, Value arguments) {
  if (!IsUserType(TypeOf(function))) return Apply(function, arguments);
  GcVector<Value> all;
  for (Value argument : Each(arguments)) all.push_back(argument);
  return InvokeWith(function, all);
}

Value CallableCall(Value self) { return CallWithoutArguments(self, KILN_KEYWORD("call")); }

void RunnableRun(Value self) { CallWithoutArguments(self, KILN_KEYWORD("run")); }

constinit const Type kGapsType{.name = "kiln.lang.Gaps"};

// The analyzer refuses a call of this, unless the code is lenient.
Value ThrowForGap(Value /*subject*/, Value reason) {
  Throw(NewThrowable(kNoClassDefFoundErrorType, reason));
}

Value NewNoSuchMethodError(Value message) { return NewThrowable(kNoSuchMethodErrorType, message); }
Value NewNoSuchFieldError(Value message) { return NewThrowable(kNoSuchFieldErrorType, message); }

namespace {

constexpr Member kGapsMembers[] = {
    KILN_MEMBER("static Object refuse(String, String)", ThrowForGap),
};
constexpr Member kNoSuchMethodErrorMembers[] = {KILN_MEMBER("new(String)", NewNoSuchMethodError)};
constexpr Member kNoSuchFieldErrorMembers[] = {KILN_MEMBER("new(String)", NewNoSuchFieldError)};

constexpr Member kObjectMembers[] = {
    KILN_MEMBER("new()", NewPlainObject),          KILN_MEMBER("String toString()", ToString),
    KILN_MEMBER("boolean equals(Object)", Equals), KILN_MEMBER("int hashCode()", HashCode),
    KILN_MEMBER("Class getClass()", ObjectClass),
};

constexpr Member kObjectsMembers[] = {
    KILN_MEMBER("static Class classOf(Object)", ObjectClass),
    KILN_MEMBER("static boolean isInstance(Object, Object)", ObjectIsInstance),
    KILN_MEMBER("static Object cast(Object, Object)", ObjectCast),
    KILN_MEMBER("static boolean isTrue(Object)", ObjectIsTrue),
    KILN_MEMBER("static boolean isFalse(Object)", ObjectIsFalse),
    KILN_MEMBER("static Object apply(Object, Object)", Apply),
};

constexpr Member kClassMembers[] = {
    KILN_MEMBER("String getName()", ClassName),
    KILN_MEMBER("String getSimpleName()", ClassSimpleName),
    KILN_MEMBER("String getTypeName()", ClassTypeName),
    KILN_MEMBER("String getCanonicalName()", ClassCanonicalName),
    KILN_MEMBER("String getPackageName()", ClassPackageName),
    KILN_MEMBER("boolean isArray()", ClassIsArray),
    KILN_MEMBER("boolean isInterface()", ClassIsInterface),
    KILN_MEMBER("boolean isPrimitive()", ClassIsPrimitive),
    KILN_MEMBER("boolean isInstance(Object)", ObjectIsInstance),
    KILN_MEMBER("boolean isAssignableFrom(Class)", ClassIsAssignableFrom),
    KILN_MEMBER("Object cast(Object)", ObjectCast),
    KILN_MEMBER("Class getSuperclass()", ClassSuperclass),
    KILN_MEMBER("Class[] getInterfaces()", ClassInterfaces),
    KILN_MEMBER("Class getComponentType()", ClassComponentType),
    KILN_MEMBER("Class componentType()", ClassComponentType),
    KILN_MEMBER("Class arrayType()", ClassArrayType),
};

constexpr Member kBooleanMembers[] = {
    KILN_MEMBER("new(boolean)", NewBoolean),
    KILN_MEMBER("new(String)", NewBooleanFromString),
    KILN_MEMBER("static Boolean TRUE", BooleanTrueBox),
    KILN_MEMBER("static Boolean FALSE", BooleanFalseBox),
    KILN_MEMBER("static Class TYPE", BooleanPrimitiveType),
    KILN_MEMBER("static Boolean valueOf(boolean)", BooleanValueOf),
    KILN_MEMBER("static Boolean valueOf(String)", BooleanFromString),
    KILN_MEMBER("static boolean parseBoolean(String)", BooleanParse),
    KILN_MEMBER("static String toString(boolean)", BooleanText),
    KILN_MEMBER("static int compare(boolean, boolean)", BooleanCompare),
    KILN_MEMBER("static int hashCode(boolean)", BooleanHashCode),
    KILN_MEMBER("static boolean logicalAnd(boolean, boolean)", BooleanAnd),
    KILN_MEMBER("static boolean logicalOr(boolean, boolean)", BooleanOr),
    KILN_MEMBER("static boolean logicalXor(boolean, boolean)", BooleanXor),
    KILN_MEMBER("boolean booleanValue()", ObjectIsTrue),
};

constexpr Member kVoidMembers[] = {KILN_MEMBER("static Class TYPE", VoidPrimitiveType)};

constexpr Member kIFnMembers[] = {
    KILN_MEMBER("Object invoke()", FnInvoke0),
    KILN_MEMBER("Object invoke(Object)", FnInvoke1),
    KILN_MEMBER("Object invoke(Object, Object)", FnInvoke2),
    KILN_MEMBER("Object invoke(Object, Object, Object)", FnInvoke3),
    KILN_MEMBER("Object invoke(Object, Object, Object, Object)", FnInvoke4),
    KILN_MEMBER("Object invoke(Object, Object, Object, Object, Object)", FnInvoke5),
    KILN_MEMBER("Object invoke(Object, Object, Object, Object, Object, Object)", FnInvoke6),
    KILN_MEMBER("Object applyTo(ISeq)", Apply),
};

constexpr Member kAFnMembers[] = {
    KILN_MEMBER("static Object applyToHelper(IFn, ISeq)", FnApplyToHelper)};
constexpr Member kCallableMembers[] = {KILN_MEMBER("Object call()", CallableCall)};
constexpr Member kRunnableMembers[] = {KILN_MEMBER("void run()", RunnableRun)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kObjectType, kObjectMembers),
    KILN_CLASS(kObjectsType, kObjectsMembers),
    KILN_CLASS(kClassType, kClassMembers),
    KILN_CLASS(kBooleanType, kBooleanMembers),
    KILN_CLASS(kVoidType, kVoidMembers),
    KILN_CLASS(kIFnType, kIFnMembers),
    KILN_CLASS(kCallableType, kCallableMembers),
    KILN_CLASS(kRunnableType, kRunnableMembers),
    KILN_CLASS(kAFnType, kAFnMembers),
    KILN_CLASS(kGapsType, kGapsMembers),
    KILN_CLASS(kNoSuchMethodErrorType, kNoSuchMethodErrorMembers),
    KILN_CLASS(kNoSuchFieldErrorType, kNoSuchFieldErrorMembers),
    KILN_CLASS(kAFunctionType),
    KILN_CLASS(kRestFnType),
    KILN_CLASS(kPrimitiveLong),
    KILN_CLASS(kPrimitiveInt),
    KILN_CLASS(kPrimitiveShort),
    KILN_CLASS(kPrimitiveByte),
    KILN_CLASS(kPrimitiveDouble),
    KILN_CLASS(kPrimitiveFloat),
    KILN_CLASS(kPrimitiveChar),
    KILN_CLASS(kPrimitiveBoolean),
    KILN_CLASS(kPrimitiveVoid),
#define KILN_INTERFACE(name, jvm_name, parents) KILN_CLASS(k##name##Type),
#include "runtime/core/interfaces.def"
#undef KILN_INTERFACE
};

}  // namespace

KILN_MODULE(Object, kClasses);

}  // namespace kiln
