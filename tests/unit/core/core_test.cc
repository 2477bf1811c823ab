// The collector, the stack limit, the subtype relation, calls and vars, from C++.
#include <gtest/gtest.h>

#include "runtime/core/collector.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/lang/exit.h"
#include "runtime/kiln.h"

namespace kiln {
namespace {

template <typename Action>
Value ThrownBy(Action action) {
  try {
    action();
  } catch (const Thrown& thrown) {
    return thrown.value();
  }
  return kNil;
}

struct Link {
  Link* next;
  int64_t number;
};

void MakeGarbage(size_t megabytes) {
  for (size_t i = 0; i < megabytes << 14; ++i) static_cast<Link*>(Allocate(64))->number = -1;
}

int64_t Descend(int64_t depth) {
  CheckStack();
  return depth < 0 ? 0 : Descend(depth + 1) ^ Descend(-1);
}

constinit const Type kRestType =
    FunctionType("my_ns$rest_QMARK_",
                 {.variadic = [](Value /*self*/, Value* /*required*/, Value rest) { return rest; },
                  .required = 2});
constinit const Object rest_function{&kRestType};

TEST(Memory, KeepsWhatIsReachableAndReusesTheRest) {
  Link* list = nullptr;
  for (int64_t i = 1; i <= 1000; ++i) list = new (Allocate(sizeof(Link))) Link{list, i};
  MakeGarbage(400);
  int64_t sum = 0;
  for (; list != nullptr; list = list->next) sum += list->number;
  EXPECT_EQ(sum, 500500);
  EXPECT_GT(CurrentHeapUsage().collections, 0);
  EXPECT_LT(CurrentHeapUsage().total_bytes, 100 << 20);
}

TEST(Memory, ReusedCellsAreCleared) {
  MakeGarbage(1);
  CollectGarbage();
  for (int i = 0; i < 20000; ++i) {
    const auto* cell = static_cast<Link*>(Allocate(64));
    ASSERT_TRUE(cell->next == nullptr && cell->number == 0);
  }
}

TEST(Memory, AnImpossibleRequestThrows) {
  EXPECT_TRUE(ThrownBy([] { AllocatePointerFree(size_t{1} << 60); }).Is(kOutOfMemoryErrorType));
}

TEST(Errors, StackOverflowCanBeCaughtRepeatedly) {
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(ThrownBy([] { Descend(0); }).Is(kStackOverflowErrorType));
}

TEST(Errors, ReportNamesEachCauseAndItsData) {
  const Value entry[] = {MakeKeyword("order"), Fixnum(42)};
  const Value cause = NewExceptionInfo(NewString("declined"), NewArrayMap(entry), kNil);
  EXPECT_EQ(DescribeFailure(NewThrowable(kErrorType, kNil, cause)),
            "java.lang.Error\nCaused by: clojure.lang.ExceptionInfo: declined {:order 42}\n");
}

TEST(Types, ArraysOfObjectsAreCovariant) {
  EXPECT_TRUE(IsSubtype(ArrayTypeOf(kStringType), ArrayTypeOf(kCharSequenceType)));
  EXPECT_TRUE(IsSubtype(ArrayTypeOf(kLongArrayType), &kObjectArrayType));
  EXPECT_TRUE(IsSubtype(ArrayTypeOf(kISeqType), &kObjectArrayType));
  EXPECT_FALSE(IsSubtype(&kLongArrayType, &kObjectArrayType));
  EXPECT_FALSE(IsSubtype(&kObjectArrayType, ArrayTypeOf(kStringType)));
}

TEST(Types, UserInterfacesAreInherited) {
  static const UserType marker("my.Marker", TypeKind::kInterface, 0, {}, {}, {}, {});
  static const Type* const listed[] = {&marker};
  static const UserType marked("my.Marked", TypeKind::kUser, kCounted, listed, {}, {}, {});
  EXPECT_TRUE(IsSubtype(&marked, &marker));
  EXPECT_TRUE(IsSubtype(&marked, &kCountedType));
  EXPECT_FALSE(IsSubtype(&marker, &marked));
  EXPECT_FALSE(IsSubtype(&kStringType, &marker));
}

TEST(Calls, VariadicFunctionsGetTheRest) {
  const Value items[] = {Fixnum(1), Fixnum(2), Fixnum(3), Fixnum(4), Fixnum(5)};
  EXPECT_EQ(Invoke(&rest_function, kNil, kNil), kNil);
  EXPECT_EQ(PrText(InvokeWith(&rest_function, items)), "(3 4 5)");
  EXPECT_EQ(PrText(Apply(&rest_function, NewVector(items))), "(3 4 5)");
  EXPECT_EQ(ToUtf8(ThrowableMessage(ThrownBy([] { Invoke(&rest_function, kNil); }))),
            "Wrong number of args (1) passed to: my-ns/rest?");
}

TEST(Vars, ChangingALinkedVarNamesItAndTheRemedy) {
  Var* var = NewVar(NewString("my.ns"), NewString("limit"));
  var->flags = kVarLinked;
  DefineRoot(*var, kTrue);
  const std::string message = ToUtf8(ThrowableMessage(ThrownBy([var] { ChangeRoot(*var, kNil); })));
  EXPECT_NE(message.find("my.ns/limit"), std::string::npos);
  EXPECT_NE(message.find("^:redef"), std::string::npos);
  EXPECT_EQ(DerefVar(*var), kTrue);
}

}  // namespace
}  // namespace kiln
