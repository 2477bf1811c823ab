// The public and protected members of the JVM's classes, from jvm_members.def, whether or not Kiln
// has them.
//
// A class in a signature is Kiln's if C++ defines it. Otherwise it is the UnsupportedClass of its
// name, even if it is written in Clojure, so compare classes with the functions below.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "runtime/dynamic/host_table.h"
#include "runtime/java/lang/reflect/modifier.h"

namespace kiln {

// Its `native` is null. It lives for ever.
struct JvmMember : HostMember {
  int modifiers = 0;
  bool is_abstract = false;
  Span<const Type*> exceptions = {};

  bool Has(int some_modifiers) const { return (modifiers & some_modifiers) != 0; }
  bool IsBridge() const { return kind == MemberKind::kMethod && Has(modifier::kBridge); }
};
using JvmMembers = std::vector<const JvmMember*>;
using JvmMethod = JvmMember;

bool IsSameClass(const Type* one, const Type* other);
// It leaves out the receivers.
bool TakesSameClasses(const HostMember& one, const HostMember& other);
// IsSubtype, which also knows the supertypes of the classes that Kiln lacks.
bool IsSubtypeOnJvm(const Type* type, const Type* ancestor);
// The type, its superclasses, and then its interfaces, each before its own parents.
std::vector<const Type*> AncestorsOnJvm(const Type& type);

// Whether a member of one of those is one of `type`: not so a constructor of a superclass, or a
// static method of an interface.
bool IsMemberOf(const Type& type, const HostMember& member);

// Nothing unless the table names the class.
std::optional<int> JvmModifiersOf(const Type& type);
// Whether the table lists the members of this very class.
bool HasJvmMembers(const Type& type);

JvmMembers DeclaredJvmMembers(const Type& type);
// Those of any class.
JvmMembers JvmMembersNamed(std::string_view name);
// Those that the type declares or inherits, in the order of AncestorsOnJvm, with the overridden.
JvmMembers FindJvmMembers(const Type& type, std::string_view name);
// The methods that a subtype of `type` may override, protected ones too, the most specific first.
JvmMembers FindJvmMethods(const Type* type, std::string_view name);

}  // namespace kiln
