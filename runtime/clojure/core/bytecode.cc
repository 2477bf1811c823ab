// The primitives behind class files.
#include "runtime/clojure/core/bytecode.h"

#include "runtime/core/declared_world.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/state/monitor.h"
#include "runtime/core/state/var.h"
#include "runtime/core/text/names.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/core/time/civil.h"
#include "runtime/core/time/moment.h"

namespace kiln {

extern const Type kBytecodeType;
constinit const Type kBytecodeType{.name = "kiln.lang.Bytecode"};

namespace {

constinit const Type kStaticFieldsType{.name = "kiln.lang.StaticFields"};

[[noreturn, gnu::cold]] void ThrowBadReceiver(Value receiver) {
  if (receiver.IsNil()) ThrowNullReference();
  ThrowNew(kIncompatibleClassChangeErrorType, "Class %s does not have the method that is called",
           ClassOf(receiver)->name);
}

// Yields a receiver that has a table of methods, and throws for any other.
KILN_INLINE Value RequireReceiver(Value receiver) {
  if (KILN_UNLIKELY(!receiver.IsObject() || !HasUserMethods(receiver.object->type))) {
    ThrowBadReceiver(receiver);
  }
  return receiver;
}

}  // namespace

void ThrowIntegerDivision() { ThrowNew(kArithmeticExceptionType, "/ by zero"); }

void ThrowNullReference() {
  ThrowNew(kNullPointerExceptionType, "Cannot use a method, a field or an element of null");
}

Value FindJavaMethod(Value receiver, Value selector, int64_t arity) {
  return RequireOwnMethod(RequireReceiver(receiver), selector, arity);
}

// A site that meets many classes comes here for each call.
Value RequireJavaMethodLearning(OwnMethodSite& site, Value receiver, Value selector,
                                int64_t arity) {
  if (site.known[1].Serves(receiver)) return site.known[1].function;
  const auto& type = *static_cast<const UserType*>(RequireReceiver(receiver).object->type);
  if (__atomic_load_n(&site.claimed, __ATOMIC_RELAXED) >= std::size(site.known) &&
      innermost_base_call == nullptr) {
    if (const Value method = FindUserMethod(type, selector, arity); !method.IsNil()) return method;
  }
  return RequireOwnMethodLearning(site, receiver, selector, arity);
}

// Initialises a class, and yields the object that holds its static fields. Other threads wait for
// the lock. The thread that has it finds the fields in `unfinished`, which is nil after a failure.
Value StartClass(Value finished, Value unfinished, Value name, int64_t field_count, Value prepare) {
  Var& progress = *unfinished.As<Var>();
  const Synchronized synchronized(finished);
  const Value before = DerefVar(progress);
  if (before.IsNil()) {
    ThrowNew(kNoClassDefFoundErrorType, "Could not initialize class %s", ToUtf8(name).c_str());
  }
  if (HasRoot(&progress)) return before;

  const Value fields = New<Instance>(kStaticFieldsType, field_count * sizeof(Value));
  DefineRoot(progress, fields);
  try {
    Invoke(prepare);
  } catch (const Thrown& thrown) {
    DefineRoot(progress, kNil);
    if (IsInstance(thrown.value(), kErrorType)) throw;
    Throw(NewThrowable(kExceptionInInitializerErrorType, kNil, thrown.value()));
  } catch (...) {
    // A build has refused to run it, and must refuse again for the same reason.
    DefineRoot(progress, before);
    throw;
  }
  DefineRoot(*finished.As<Var>(), fields);
  return fields;
}

int64_t CurrentTimeMillisForJava() {
  if (declared_world != nullptr) return declared_world->MillisForJava();
  return static_cast<int64_t>(CurrentTime() / kNanosPerMilli);
}

// For a label of a switch on an object.
bool MatchesInteger(Value subject, int64_t label) {
  return (subject.IsChar() || IsNumber(subject)) && UncheckedToInt(subject) == label;
}

namespace {

constexpr Member kBytecodeMembers[] = {
    KILN_MEMBER("static int add(long, long)", AddInt, kTotal),
    KILN_MEMBER("static int subtract(long, long)", SubtractInt, kTotal),
    KILN_MEMBER("static int multiply(long, long)", MultiplyInt, kTotal),
    KILN_MEMBER("static int negate(long)", NegateInt, kTotal),
    KILN_MEMBER("static int divide(long, long)", DivideInt, kArithmetic),
    KILN_MEMBER("static int remainder(long, long)", RemainderOfInt, kArithmetic),
    KILN_MEMBER("static long quotientOfLong(long, long)", QuotientOfLong, kArithmetic),
    KILN_MEMBER("static long remainderOfLong(long, long)", RemainderOfLong, kArithmetic),
    KILN_MEMBER("static double remainderOfDouble(double, double)", RemainderOfDouble, kTotal),
    KILN_MEMBER("static int shiftLeft(long, long)", ShiftIntLeft, kTotal),
    KILN_MEMBER("static int shiftRight(long, long)", ShiftIntRight, kTotal),
    KILN_MEMBER("static int shiftUnsignedRight(long, long)", ShiftUnsignedIntRight, kTotal),
    KILN_MEMBER("static int orderOfLongs(long, long)", OrderOfLongs, kTotal),
    KILN_MEMBER("static int orderOfDoubles(double, double, long)", OrderOfDoubles, kTotal),
    KILN_MEMBER("static short toShort(long)", TruncateToShort, kTotal),
    KILN_MEMBER("static char toChar(long)", TruncateToChar, kTotal),
    KILN_MEMBER("static boolean toBoolean(long)", TruncateToBoolean, kTotal),
    KILN_MEMBER("static int booleanToInt(boolean)", BooleanToInt, kTotal),
    KILN_MEMBER("static float roundToFloat(double)", RoundToFloat, kTotal),
    KILN_MEMBER("static float longToFloat(long)", LongToFloat, kTotal),
    KILN_MEMBER("static int intInBox(Object)", IntInBox, kTotal),
    KILN_MEMBER("static short shortInBox(Object)", ShortInBox, kTotal),
    KILN_MEMBER("static byte byteInBox(Object)", ByteInBox, kTotal),
    KILN_MEMBER("static char charInBox(Object)", CharInBox, kTotal),
    KILN_MEMBER("static float floatInBox(Object)", FloatInBox, kTotal),
    KILN_MEMBER("static int length(Object)", LengthOfArray, kPure),
    KILN_MEMBER("static byte getByte(Object, long)", ByteOrBooleanArrayGet, kInert),
    KILN_MEMBER("static void setByte(Object, long, byte)", ByteOrBooleanArraySet, kInert),
    KILN_MEMBER("static void requirePresent(Object)", RequirePresent, kInert),
    KILN_MEMBER("static void assumeObject(Object)", AssumeObject, kInert),
    KILN_MEMBER("static boolean areSameWord(Object, Object)", AreSameWord, kPure),
    KILN_MEMBER("static int intField(Object, long)", IntField, kInert),
    KILN_MEMBER("static void setIntField(Object, long, long)", SetIntField, kInert),
    KILN_MEMBER("static void setImmediateField(Object, long, Object)", SetImmediateField, kInert),
    KILN_MEMBER("static boolean areStaticFields(Object)", AreStaticFields, kInert),
    KILN_MEMBER("static int rawLength(Object)", RawArrayLength, kInert),
    KILN_MEMBER("static void requireIndex(Object, long)", RequireIndex, kInert),
    KILN_MEMBER("static Object castToReferences(Object)", CastToReferenceArray, kInert),
    KILN_MEMBER("static Object getReference(Object, long)", RawReferenceArrayGet, kInert),
    KILN_MEMBER("static void setReference(Object, long, Object)", RawReferenceArraySet, kInert),
    KILN_MEMBER("static Object findMethod(Object, Object, long)", FindJavaMethod, kInert),
    KILN_MEMBER("static Object requireMethod(Object, Object, long, Object)", RequireJavaMethod,
                kInert),
    KILN_MEMBER("static Object startClass(Var, Var, String, long, Object)", StartClass),
    KILN_MEMBER("static long currentTimeMillis()", CurrentTimeMillisForJava),
    KILN_MEMBER("static boolean matchesInteger(Object, int)", MatchesInteger),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kBytecodeType, kBytecodeMembers)};

}  // namespace

KILN_MODULE(Bytecode, kClasses);

}  // namespace kiln
