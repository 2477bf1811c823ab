// Compares the signatures of Kiln's members with the JVM's, and checks the lookups of that table.
#include "runtime/dynamic/jvm_table.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>

#include "runtime/core/errors.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/jvm_overloads.h"

namespace kiln {
namespace {

using Names = std::set<std::string>;

const Type& Class(const char* name) {
  const Type* type = FindHostClass(name);
  return type != nullptr ? *type : *UnsupportedClass(name);
}

bool IsOfJvm(const Type& type) {
  const std::string_view name = type.name;
  return name.starts_with("java.") || name.starts_with("clojure.lang.");
}

bool HasTwinOnJvm(const HostMember& member) {
  return std::ranges::any_of(
      FindJvmMembers(*member.owner, member.name), [&](const JvmMember* other) {
        return other->kind == member.kind && !other->IsBridge() &&
               TakesSameClasses(member, *other) && IsSameClass(member.result, other->result);
      });
}

// One macro gives each exception the same four. PairWithJvm hides those that the JVM lacks.
bool IsUsualConstructorOfException(const HostMember& member) {
  const Names usual = {"new()", "new(String)", "new(Throwable)", "new(String, Throwable)"};
  return IsSubtype(member.owner, &kThrowableType) && usual.contains(member.native->signature);
}

TEST(JvmTable, ListsTheMembersOfEveryClass) {
  for (const Type* type : AllHostClasses()) {
    EXPECT_TRUE(!IsOfJvm(*type) || HasJvmMembers(*type)) << type->name;
  }
}

TEST(JvmTable, EverySignatureIsThatOfTheJvm) {
  const Names known = {
      // Only clojure.core uses these. Kiln's basis is no PersistentStructMap$Def.
      "clojure.lang.APersistentMap: Iterator keyIterator()",
      "clojure.lang.APersistentMap: Iterator valIterator()",
      "clojure.lang.PersistentStructMap: Object basis()",
      "clojure.lang.PersistentStructMap: static Object createSlotMap(Object)",
      "clojure.lang.PersistentStructMap: static PersistentStructMap construct(Object, Object)",
      // This is how `set!` reaches the field.
      "clojure.lang.RT: static boolean checkSpecAsserts(boolean)",
      // Each takes more than the JVM's overloads, and serves them. Calls still choose among those.
      "clojure.lang.PersistentHashSet: static PersistentHashSet create(Object)",
      "clojure.lang.PersistentHashSet: static PersistentHashSet createWithCheck(Object)",
      "clojure.lang.PersistentVector: static PersistentVector create(Object)",
      "java.util.Arrays: static int compare(Object[], Object[])",
      // The JVM declares Object, and gives a Boolean.
      "clojure.lang.RT: static boolean contains(Object, Object)",
      // On the JVM each record's class declares these.
      "clojure.lang.IRecord: Object __extmap",
      "clojure.lang.IRecord: Object __meta",
      // It gives the hint as it was written, which may be a string.
      "clojure.lang.Compiler$LocalBinding: Object tag",
      // Programs cannot name the classes of these results: KeySetView and Properties.
      "java.util.concurrent.ConcurrentHashMap: static Set newKeySet()",
      "java.lang.System: static Map getProperties()",
      // One class serves as both iterators of a list, and it is no ListIterator.
      "java.util.ArrayList$Itr: Object previous()",
      "java.util.ArrayList$Itr: boolean hasPrevious()",
      "java.util.ArrayList$Itr: int nextIndex()",
      "java.util.ArrayList$Itr: int previousIndex()",
      "java.util.ArrayList$Itr: void add(Object)",
      "java.util.ArrayList$Itr: void set(Object)",
      "java.util.List: Object listIterator()",
      "java.util.List: Object listIterator(int)",
  };
  Names departures;
  for (const HostMember* member : AllMembers()) {
    if (!IsOfJvm(*member->owner) || HasTwinOnJvm(*member)) continue;
    if (IsUsualConstructorOfException(*member)) continue;
    departures.insert(member->owner->name + std::string(": ") + member->native->signature);
  }
  for (const std::string& each : departures) EXPECT_TRUE(known.contains(each)) << each;
  for (const std::string& each : known)
    EXPECT_TRUE(departures.contains(each)) << "mended: " << each;
}

TEST(JvmTable, ParsesEveryMemberOfKilnsClasses) {
  for (const Type* type : AllHostClasses()) {
    for (const JvmMember* member : DeclaredJvmMembers(*type)) {
      EXPECT_STREQ(member->owner->name, type->name);
      EXPECT_NE(member->Has(modifier::kPublic), member->Has(modifier::kProtected)) << member->name;
    }
  }
}

TEST(JvmTable, FindsWhatASubclassMayOverride) {
  const JvmMembers eldest = FindJvmMethods(&Class("java.util.LinkedHashMap"), "removeEldestEntry");
  ASSERT_EQ(eldest.size(), 1U);
  EXPECT_TRUE(eldest[0]->Has(modifier::kProtected));
  EXPECT_EQ(eldest[0]->result, &kPrimitiveBoolean);
  EXPECT_TRUE(FindJvmMethods(&Class("java.lang.Thread"), "getName").empty());  // it is final
  const JvmMembers size = FindJvmMethods(&Class("java.util.AbstractList"), "size");
  ASSERT_EQ(size.size(), 1U);
  EXPECT_STREQ(size[0]->owner->name, "java.util.AbstractCollection");
  EXPECT_TRUE(size[0]->is_abstract);
}

TEST(JvmTable, KnowsTheSupertypesOfClassesThatKilnLacks) {
  const Type* stream = UnsupportedClass("java.util.stream.IntStream");
  EXPECT_TRUE(IsSubtypeOnJvm(stream, &Class("java.lang.AutoCloseable")));
  EXPECT_FALSE(IsSubtypeOnJvm(stream, &kIterableType));
}

TEST(JvmOverloads, AWiderOverloadServesOnlyOneThatSparesBoxes) {
  const Type& writer = Class("java.io.PrintWriter");
  GcVector<const HostMember*> own;
  for (const HostMember* member : FindMembers(&writer, "print")) {
    if (member->parameters[1] == &kObjectType) own.push_back(member);
  }
  const JvmOverloads overloads = PairWithJvm(writer, "print", MemberKind::kMethod, 2, own);
  EXPECT_EQ(overloads.size(), 9U);
  const char* lacking = LackingText(overloads);
  EXPECT_STREQ(lacking, "!java.io.PrintWriter java.lang.String\n!java.io.PrintWriter [C\n");
}

TEST(JvmOverloads, ACallAtRunTimeRefusesToPassOverANarrowerOverload) {
  const Type& string = Class("java.lang.String");
  GcVector<const HostMember*> own;
  for (const HostMember* member : FindMembers(&string, "valueOf")) {
    if (member->parameters[0] == &kObjectType) own.push_back(member);
  }
  const auto call = [&](Value argument) {
    try {
      return CallBestMember(own, MakeKeyword("valueOf"), false, {{argument}},
                            "!java.lang.String java.lang.Number\n");
    } catch (const Thrown& thrown) {
      return NewString(ClassOf(thrown.value())->name);
    }
  };
  EXPECT_EQ(ToUtf8(call(kTrue)), "true");
  EXPECT_EQ(ToUtf8(call(kNil)), "null");
  EXPECT_EQ(ToUtf8(call(Fixnum(1))), "java.lang.NoSuchMethodError");
}

TEST(JvmOverloads, ListsTheClassesThatLackAMember) {
  const std::vector<std::string> classes = ClassesThatLack("describeConstable");
  EXPECT_EQ(std::ranges::count(classes, "java.lang.String"), 1);
  EXPECT_TRUE(ClassesThatLack("toUpperCase_").empty());
  EXPECT_EQ(std::ranges::count(ClassesThatLack("length"), "java.lang.String"), 0);
}

}  // namespace
}  // namespace kiln
