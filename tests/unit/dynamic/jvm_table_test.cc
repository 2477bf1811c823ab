// Checks the lookups in the table of the JVM's members.
#include "runtime/dynamic/jvm_table.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "runtime/core/errors.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/jvm_overloads.h"

namespace kiln {
namespace {

const Type& Class(const char* name) {
  const Type* type = FindHostClass(name);
  return type != nullptr ? *type : *UnsupportedClass(name);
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
