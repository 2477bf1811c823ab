// Checks every declared host member against its C++ function, and the lookups of the table.
#include "runtime/dynamic/host_table.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>

#include "runtime/core/collections/array.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/reflection.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

std::string Describe(const HostMember& member) {
  return std::string(member.owner->name) + ": " + member.native->signature;
}

char LetterOf(const Type* type) {
  if (type->kind != TypeKind::kPrimitive) return 'L';
  if (type == &kPrimitiveVoid) return 'V';
  if (type == &kPrimitiveBoolean) return 'Z';
  if (type == &kPrimitiveChar) return 'C';
  return type == &kPrimitiveDouble || type == &kPrimitiveFloat ? 'D' : 'J';
}

bool IsListed(const Type* type) {
  return type->kind == TypeKind::kArray ? IsListed(type->component)
                                        : type->kind != TypeKind::kUnsupported;
}

Value CallMethod(const char* name, std::initializer_list<Value> arguments) {
  return CallBestMember(FindInstanceMembers(name), MakeKeyword(name), true,
                        {arguments.begin(), arguments.size()});
}

const Type* ClassThrownBy(const char* name, std::initializer_list<Value> arguments) {
  try {
    CallMethod(name, arguments);
  } catch (const Thrown& thrown) {
    return ClassOf(thrown.value());
  }
  return nullptr;
}

TEST(HostTable, EverySignatureMatchesItsFunction) {
  ASSERT_FALSE(AllMembers().empty());
  for (const HostMember* member : AllMembers()) {
    std::string letters(1, LetterOf(member->result));
    for (const Type* parameter : member->parameters) letters += LetterOf(parameter);
    EXPECT_EQ(letters, member->native->native_types) << Describe(*member);
    EXPECT_LE(member->parameters.size, kMaxMemberParameters) << Describe(*member);
  }
}

TEST(HostTable, EverySignatureNamesListedClasses) {
  for (const HostMember* member : AllMembers()) {
    EXPECT_TRUE(IsListed(member->result)) << Describe(*member);
    for (const Type* type : member->parameters) EXPECT_TRUE(IsListed(type)) << Describe(*member);
  }
}

// Generated code declares a function in namespace kiln from its symbol and its signature.
TEST(HostTable, EverySymbolIsOnePlainFunction) {
  for (const HostMember* member : AllMembers()) {
    const std::string_view symbol = member->native->symbol;
    EXPECT_EQ(symbol.find_first_of(":<(& "), std::string_view::npos) << Describe(*member);
    EXPECT_STREQ(FindMemberBySymbol(symbol)->native->native_types, member->native->native_types)
        << Describe(*member);
  }
}

TEST(HostTable, NoMemberIsListedTwice) {
  std::set<std::string> seen;
  for (const HostMember* member : AllMembers()) {
    std::string key = std::string(member->owner->name) + " " + std::string(member->name) + " " +
                      std::to_string(static_cast<int>(member->kind));
    for (const Type* parameter : member->parameters) key += std::string(" ") + parameter->name;
    EXPECT_TRUE(seen.insert(key).second) << Describe(*member);
  }
}

TEST(HostTable, EveryClassIsFoundByItsNameAndHasListedAncestors) {
  for (const Type* type : AllHostClasses()) {
    if (type->kind == TypeKind::kPrimitive || type->public_class != nullptr) continue;
    EXPECT_EQ(FindHostClass(type->name), type) << type->name;
    if (type->superclass == nullptr) continue;
    EXPECT_NE(HostClassSymbol(type->superclass), nullptr) << type->name;
    EXPECT_TRUE((type->superclass->interfaces & ~type->interfaces) == 0) << type->name;
  }
}

bool IsSubtypeOnJvm(size_t row, size_t ancestor) {
  const auto leads_there = [&](jvm::Id parent) { return IsSubtypeOnJvm(parent, ancestor); };
  return row == ancestor || (row != jvm::kObject && leads_there(jvm::kRows[row].superclass)) ||
         std::ranges::any_of(jvm::kRows[row].interfaces, leads_there);
}

// Each pair of a class and a supertype on which Kiln and the JVM disagree.
std::vector<std::string> DeparturesFromJvm() {
  std::vector<std::string> departures;
  for (size_t row = 0; row < std::size(jvm::kRows); ++row) {
    const Type* type = FindHostClass(jvm::kRows[row].name);
    for (size_t other = 0; type != nullptr && other < std::size(jvm::kRows); ++other) {
      const Type* ancestor = FindHostClass(jvm::kRows[other].name);
      const bool is_subtype = ancestor != nullptr && IsSubtype(type, ancestor);
      if (is_subtype == IsSubtypeOnJvm(row, other)) continue;
      departures.push_back(type->name + std::string(is_subtype ? " is a " : " is no ") +
                           std::string(jvm::kRows[other].name));
    }
  }
  return departures;
}

// docs/differences.md lists these.
TEST(Hierarchy, SupertypesAreThoseOfTheJvm) {
  const std::vector<std::string> known = {
      "clojure.lang.PersistentStructMap is a clojure.lang.IKVReduce",
      "java.util.concurrent.FutureTask is a clojure.lang.IBlockingDeref",
      "java.util.concurrent.FutureTask is a clojure.lang.IDeref",
      "java.util.concurrent.FutureTask is a clojure.lang.IPending",
      "java.util.concurrent.FutureTask is a java.util.function.BooleanSupplier",
      "java.util.concurrent.FutureTask is a java.util.function.DoubleSupplier",
      "java.util.concurrent.FutureTask is a java.util.function.IntSupplier",
      "java.util.concurrent.FutureTask is a java.util.function.LongSupplier",
      "java.util.concurrent.FutureTask is a java.util.function.Supplier",
  };
  EXPECT_EQ(DeparturesFromJvm(), known);
}

TEST(Hierarchy, EveryClassOfTheJvmHasARowOfItsKind) {
  for (const Type* type : AllHostClasses()) {
    const std::string_view name = type->name;
    if (!name.starts_with("java.") && !name.starts_with("clojure.lang.")) continue;
    const jvm::Row* row = std::ranges::find(jvm::kRows, name, &jvm::Row::name);
    ASSERT_NE(row, std::end(jvm::kRows)) << name;
    EXPECT_EQ(type->kind == TypeKind::kInterface, row->kind == TypeKind::kInterface) << name;
  }
}

TEST(Hierarchy, HotInterfacesHaveTheParentsOfTheJvm) {
#define KILN_INTERFACE(name, jvm_name, parents) \
  EXPECT_TRUE(k##name == jvm::BitsOf(jvm::k##name)) << (jvm_name);
#include "runtime/core/interfaces.def"
#undef KILN_INTERFACE
}

// A proxy of one of these is rejected. Each is to become Extensible, or to move to Clojure.
TEST(Hierarchy, FewClassesThatTheJvmExtendsAreClosed) {
  const std::set<std::string> final_on_jvm = {"clojure.lang.Atom",
                                              "clojure.lang.ChunkBuffer",
                                              "clojure.lang.Cons",
                                              "clojure.lang.LazySeq",
                                              "clojure.lang.MethodImplCache",
                                              "clojure.lang.Reduced",
                                              "clojure.lang.Volatile",
                                              "java.lang.Boolean",
                                              "java.lang.Byte",
                                              "java.lang.Character",
                                              "java.lang.Double",
                                              "java.lang.Float",
                                              "java.lang.Integer",
                                              "java.lang.Long",
                                              "java.lang.Short",
                                              "java.lang.StackTraceElement",
                                              "java.lang.String",
                                              "java.lang.StringBuffer",
                                              "java.lang.StringBuilder",
                                              "java.math.MathContext",
                                              "java.net.URI",
                                              "java.net.URL",
                                              "java.time.format.DateTimeFormatterBuilder",
                                              "java.util.Locale",
                                              "java.util.SplittableRandom",
                                              "java.util.UUID"};
  const std::set<std::string> known = {"clojure.lang.Agent",
                                       "clojure.lang.Delay",
                                       "clojure.lang.LispReader$StringReader",
                                       "clojure.lang.MapEntry",
                                       "clojure.lang.MultiFn",
                                       "clojure.lang.PersistentArrayMap",
                                       "clojure.lang.Ratio",
                                       "clojure.lang.Ref",
                                       "clojure.lang.SeqIterator",
                                       "java.math.BigDecimal",
                                       "java.math.BigInteger",
                                       "java.text.SimpleDateFormat",
                                       "java.util.GregorianCalendar",
                                       "java.util.SimpleTimeZone"};
  std::set<std::string> closed;
  for (const Type* type : AllHostClasses()) {
    const std::string name = type->name;
    const bool is_open = type->is_extensible || type == &kObjectType;
    if (is_open || name.starts_with("kiln.") || final_on_jvm.contains(name)) continue;
    if (!FindMembers(type, "new").empty()) closed.insert(name);
  }
  EXPECT_EQ(closed, known);
}

TEST(HostTable, FindsArrayClassesAndNotPrimitives) {
  EXPECT_EQ(FindHostClass("[J"), &kLongArrayType);
  EXPECT_EQ(FindHostClass("[[Ljava.lang.String;"), ArrayTypeOf(*ArrayTypeOf(kStringType)));
  EXPECT_EQ(FindHostClass("["), nullptr);
  EXPECT_EQ(FindHostClass("[Lno.Such;"), nullptr);
  EXPECT_EQ(FindHostClass("long"), nullptr);
  EXPECT_EQ(UnsupportedClass("no.Such"), UnsupportedClass("no.Such"));
}

TEST(HostTable, InheritsMethodsButNotConstructors) {
  const HostMembers inherited = FindMembers(&kArithmeticExceptionType, "getMessage");
  ASSERT_EQ(inherited.size, 1U);
  EXPECT_EQ(inherited[0]->owner, &kThrowableType);
  for (const HostMember* constructor : FindMembers(&kArithmeticExceptionType, "new")) {
    EXPECT_EQ(constructor->result, &kArithmeticExceptionType);
  }
}

TEST(Overloads, ChooseByArgumentAndBoxByResult) {
  const Value text = NewString("abcb");
  EXPECT_EQ(CallMethod("indexOf", {text, NewString("c")}), BoxInt(2));
  EXPECT_EQ(CallMethod("indexOf", {text, Fixnum('b')}), BoxInt(1));
  EXPECT_EQ(CallMethod("charAt", {text, BoxDouble(1.9)}), BoxChar('b'));
}

TEST(Overloads, FailAsReflectionDoes) {
  EXPECT_EQ(ClassThrownBy("length", {kNil}), &kNullPointerExceptionType);
  EXPECT_EQ(ClassThrownBy("length", {Fixnum(1)}), &kIllegalArgumentExceptionType);
  EXPECT_EQ(ClassThrownBy("charAt", {NewString("a"), kTrue}), &kIllegalArgumentExceptionType);
  EXPECT_EQ(ClassThrownBy("startsWith", {NewString("a"), kTrue}), &kClassCastExceptionType);
}

}  // namespace
}  // namespace kiln
