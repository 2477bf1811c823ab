// Compares the signatures of Kiln's members with the JVM's. It has a process of its own, since it
// adds the members that are written in Clojure to the host table.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>

#include "runtime/core/errors.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/user_type.h"
#include "runtime/dynamic/clojure_members.h"
#include "runtime/dynamic/jvm_table.h"
#include "transpiler/load/interpreter.h"

namespace kiln {
namespace {

using Names = std::set<std::string>;

bool IsOfJvm(const Type& type) { return IsPlatformName(type.name); }

// What the subclasses of a built-in class inherit counts as that class's own.
const Type& OwnerOf(const HostMember& member) {
  const Type* owner = member.owner;
  const bool is_inherited =
      HasUserMethods(owner) && static_cast<const UserType*>(owner)->form == ClassForm::kInherited;
  return is_inherited ? *owner->superclass : *owner;
}

bool HasTwinOnJvm(const HostMember& member) {
  return std::ranges::any_of(
      FindJvmMembers(OwnerOf(member), member.name), [&](const JvmMember* other) {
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

TEST(JvmTable, EverySignatureInCppIsThatOfTheJvm) {
  const Names known = {
      // Only clojure.core uses these. Kiln's basis is no PersistentStructMap$Def.
      "clojure.lang.APersistentMap: Iterator keyIterator()",
      "clojure.lang.APersistentMap: Iterator valIterator()",
      "clojure.lang.PersistentStructMap: Object basis()",
      "clojure.lang.PersistentStructMap: static Object createSlotMap(Object)",
      "clojure.lang.PersistentStructMap: static PersistentStructMap construct(Object, Object)",
      // The buffers of numbers build on it. The JVM's constructors are private to the package.
      "java.nio.Buffer: new(Object, ByteBuffer)",
      // This is how `set!` reaches a field.
      "clojure.lang.AFunction: MethodImplCache __methodImplCache(MethodImplCache)",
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
      // Programs cannot name the class of this result, KeySetView.
      "java.util.concurrent.ConcurrentHashMap: static Set newKeySet()",
      "java.util.concurrent.ConcurrentHashMap: static Set newKeySet(int)",
  };
  Names departures;
  for (const HostMember* member : AllMembers()) {
    if (member->native == nullptr || !IsOfJvm(*member->owner) || HasTwinOnJvm(*member)) continue;
    if (IsUsualConstructorOfException(*member)) continue;
    departures.insert(member->owner->name + std::string(": ") + member->native->signature);
  }
  for (const std::string& each : departures) EXPECT_TRUE(known.contains(each)) << each;
  for (const std::string& each : known)
    EXPECT_TRUE(departures.contains(each)) << "mended: " << each;
}

// Several of the JVM's classes may share a base that is Kiln's own.
bool OverridesKilnsOwn(const HostMember& member) {
  const Type* superclass = member.owner->superclass;
  return superclass != nullptr &&
         std::ranges::any_of(FindMembers(superclass, member.name), [&](const HostMember* other) {
           return !HasJvmMembers(OwnerOf(*other)) && TakesSameClasses(member, *other);
         });
}

TEST(JvmTable, EverySignatureInClojureIsThatOfTheJvm) {
  InterpretBundledClasses("stdlib");
  int compared = 0;
  for (const HostMember* member : AllMembers()) {
    if (member->function == nullptr || !IsPublic(*member) || !HasJvmMembers(OwnerOf(*member)))
      continue;
    if (member->name == "$values") continue;  // `defclass` adds it to an enum
    if (OverridesKilnsOwn(*member)) continue;
    ++compared;
    EXPECT_TRUE(HasTwinOnJvm(*member)) << member->owner->name << ": " << MemberText(*member);
  }
  EXPECT_GT(compared, 100);
}

}  // namespace
}  // namespace kiln
