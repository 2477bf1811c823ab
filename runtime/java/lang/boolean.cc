// The members of java.lang.Boolean.
#include "runtime/core/equality.h"
#include "runtime/core/host/member.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/lang/integer_box.h"
#include "runtime/java/lang/object.h"
#include "runtime/java/lang/small_members.h"

namespace kiln {

Value BooleanTrueBox() { return kTrue; }
Value BooleanFalseBox() { return kFalse; }
Value BooleanPrimitiveType() { return ClassValue(kPrimitiveBoolean); }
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
bool BooleanProperty(Value name) {
  const Value text = DecodeProperty(name, EmptyString(), [](Value same) { return same; });
  return CompareIgnoringCase(ViewOf(text), std::string_view("true")) == 0;
}

namespace {

constexpr Member kBooleanMembers[] = {
    KILN_MEMBER("new(boolean)", NewBoolean),
    KILN_MEMBER("new(String)", NewBooleanFromString),
    KILN_MEMBER("static Boolean TRUE", BooleanTrueBox),
    KILN_MEMBER("static Boolean FALSE", BooleanFalseBox),
    KILN_MEMBER("static Class TYPE", BooleanPrimitiveType),
    KILN_MEMBER("static Boolean valueOf(boolean)", BooleanValueOf),
    KILN_MEMBER("static Boolean valueOf(String)", BooleanFromString),
    KILN_MEMBER("static boolean parseBoolean(String)", BooleanParse),
    KILN_MEMBER("static boolean getBoolean(String)", BooleanProperty),
    KILN_MEMBER("static String toString(boolean)", BooleanText),
    KILN_MEMBER("static int compare(boolean, boolean)", BooleanCompare),
    KILN_MEMBER("static int hashCode(boolean)", BooleanHashCode),
    KILN_MEMBER("static boolean logicalAnd(boolean, boolean)", BooleanAnd),
    KILN_MEMBER("static boolean logicalOr(boolean, boolean)", BooleanOr),
    KILN_MEMBER("static boolean logicalXor(boolean, boolean)", BooleanXor),
    KILN_MEMBER("boolean booleanValue()", ObjectIsTrue),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kBooleanType, kBooleanMembers)};

}  // namespace

KILN_MODULE(Boolean, kClasses);

}  // namespace kiln
