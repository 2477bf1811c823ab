// The members of Object, Runnable and Callable, and the list of all built-in interfaces and
// primitive types.
#include "runtime/java/lang/object.h"

#include "runtime/core/equality.h"
#include "runtime/core/host/member.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/host/user_call.h"
#include "runtime/core/subclass.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/lang/small_members.h"

namespace kiln {

Value ClassOrNil(const Type* type) { return type == nullptr ? kNil : ClassValue(*type); }

const Type& ExpectClass(Value value) { return *AsClass(CheckReceiver(value, kClassType)); }

namespace {

Value CallWithoutArguments(Value self, Interface interface, Value method_name) {
  const Type* type = TypeOf(self);
  if (!HasUserMethods(type)) return Invoke(self);
  const Type* base = BuiltInBase(type);
  const bool inherits = type->kind == TypeKind::kSubclass && base->Implements(interface) &&
                        FindOwnMethod(self, method_name, 1).IsNil();
  return inherits ? base->calls.invoke0(self) : CallMethodOf(self, method_name);
}

}  // namespace

extern const Type kObjectsType;
constinit const Type kObjectsType{.name = "kiln.lang.Objects"};

Value NewPlainObject() { return New<Object>(kObjectType); }
bool ObjectIsInstance(Value type, Value value) { return IsInstance(value, ExpectClass(type)); }
Value ObjectCast(Value type, Value value) { return CheckCast(value, ExpectClass(type)); }
bool ObjectIsTrue(Value value) { return value == kTrue; }
bool ObjectIsFalse(Value value) { return value == kFalse; }

extern const Type kVoidType;
constinit const Type kVoidType{.name = "java.lang.Void"};
Value VoidPrimitiveType() { return ClassValue(kPrimitiveVoid); }

Value CallableCall(Value self) {
  return CallWithoutArguments(self, Interface::kCallable, KILN_KEYWORD("call"));
}

void RunnableRun(Value self) {
  CallWithoutArguments(self, Interface::kRunnable, KILN_KEYWORD("run"));
}

Value NewNoSuchMethodError(Value message) { return NewThrowable(kNoSuchMethodErrorType, message); }
Value NewNoSuchFieldError(Value message) { return NewThrowable(kNoSuchFieldErrorType, message); }

namespace {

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

constexpr Member kVoidMembers[] = {KILN_MEMBER("static Class TYPE", VoidPrimitiveType)};

constexpr Member kCallableMembers[] = {KILN_MEMBER("Object call()", CallableCall)};
constexpr Member kRunnableMembers[] = {KILN_MEMBER("void run()", RunnableRun)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kObjectType, kObjectMembers),
    KILN_CLASS(kObjectsType, kObjectsMembers),
    KILN_CLASS(kVoidType, kVoidMembers),
    KILN_CLASS(kCallableType, kCallableMembers),
    KILN_CLASS(kRunnableType, kRunnableMembers),
    KILN_CLASS(kNoSuchMethodErrorType, kNoSuchMethodErrorMembers),
    KILN_CLASS(kNoSuchFieldErrorType, kNoSuchFieldErrorMembers),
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
