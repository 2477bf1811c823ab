// java.util.Objects.
#include "runtime/java/util/objects.h"

#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/sort.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

extern const Type kObjectUtilitiesType;
int64_t ArraysHashCode(Value array);

bool ObjectsIsNull(Value value) { return value.IsNil(); }
bool ObjectsIsPresent(Value value) { return !value.IsNil(); }
Value ObjectsTextOr(Value value, Value fallback) {
  return value.IsNil() ? fallback : ToString(value);
}
Value ObjectsText(Value value) { return ObjectsTextOr(value, NewString("null")); }

Value ObjectsRequireSaying(Value value, Value message) {
  if (value.IsNil()) Throw(NewThrowable(kNullPointerExceptionType, message));
  return value;
}
Value ObjectsRequire(Value value) { return ObjectsRequireSaying(value, kNil); }
Value ObjectsRequireEither(Value value, Value other) {
  return ObjectsRequire(value.IsNil() ? other : value);
}
Value ObjectsRequireOrGet(Value value, Value supplier) {
  return value.IsNil() ? ObjectsRequire(CallFunctional(supplier, "get", {})) : value;
}

int64_t ObjectsCompare(Value a, Value b, Value comparator) {
  return Identical(a, b) ? 0 : Order(ObjectsRequire(comparator))(a, b);
}

int64_t ObjectsCheckRange(int64_t start, int64_t end, int64_t length) {
  CheckTextRange(start, end, length, kIndexOutOfBoundsExceptionType);
  return start;
}
int64_t ObjectsCheckSpan(int64_t start, int64_t size, int64_t length) {
  return ObjectsCheckRange(start, start + size, length);
}
int64_t ObjectsCheckIndex(int64_t index, int64_t length) {
  return ObjectsCheckSpan(index, 1, length);
}

constinit const Type kObjectUtilitiesType{.name = "java.util.Objects"};

namespace {

constexpr Member kObjectsMembers[] = {
    KILN_MEMBER("static boolean equals(Object, Object)", Equals),
    KILN_MEMBER("static int hashCode(Object)", HashCode),
    KILN_MEMBER("static int hash(Object[])", ArraysHashCode),
    KILN_MEMBER("static boolean isNull(Object)", ObjectsIsNull),
    KILN_MEMBER("static boolean nonNull(Object)", ObjectsIsPresent),
    KILN_MEMBER("static String toString(Object)", ObjectsText),
    KILN_MEMBER("static String toString(Object, String)", ObjectsTextOr),
    KILN_MEMBER("static Object requireNonNull(Object)", ObjectsRequire),
    KILN_MEMBER("static Object requireNonNull(Object, String)", ObjectsRequireSaying),
    KILN_MEMBER("static Object requireNonNullElse(Object, Object)", ObjectsRequireEither),
    KILN_MEMBER("static Object requireNonNullElseGet(Object, Supplier)", ObjectsRequireOrGet),
    KILN_MEMBER("static int compare(Object, Object, Comparator)", ObjectsCompare),
    KILN_MEMBER("static long checkIndex(long, long)", ObjectsCheckIndex),
    KILN_MEMBER("static int checkIndex(int, int)", ObjectsCheckIndex),
    KILN_MEMBER("static long checkFromToIndex(long, long, long)", ObjectsCheckRange),
    KILN_MEMBER("static int checkFromToIndex(int, int, int)", ObjectsCheckRange),
    KILN_MEMBER("static long checkFromIndexSize(long, long, long)", ObjectsCheckSpan),
    KILN_MEMBER("static int checkFromIndexSize(int, int, int)", ObjectsCheckSpan),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kObjectUtilitiesType, kObjectsMembers)};

}  // namespace

KILN_MODULE(Objects, kClasses);

}  // namespace kiln
