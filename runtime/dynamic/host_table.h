// Looking up host classes and members by name. Only the front end and programs that resolve names
// at run time link this, since it reaches every member.
#pragma once

#include <string_view>
#include <vector>

#include "runtime/core/host/member.h"

namespace kiln {

struct Var;

enum class MemberKind : uint8_t { kConstructor, kMethod, kStaticMethod, kField, kStaticField };

// A Member with its signature parsed, or a member that is written in Clojure. It lives for ever.
struct HostMember {
  const Member* native;
  const Type* owner;
  MemberKind kind;
  std::string_view name;         // "new" for a constructor
  Span<const Type*> parameters;  // the receiver of a method or field comes first
  const Type* result;            // may be kPrimitiveVoid

  // The rest is for one written in Clojure. Its function takes the parameters, each boxed as its
  // type.
  Var* function = nullptr;
  bool is_private = false;  // to the namespace of its function
  bool is_final = false;
  bool is_supplied = false;  // by `extend-class`, so it is not among its owner's UserMethods
};
inline bool HasReceiver(const HostMember& member) {
  return member.kind == MemberKind::kMethod || member.kind == MemberKind::kField;
}
inline bool IsField(const HostMember& member) {
  return member.kind == MemberKind::kField || member.kind == MemberKind::kStaticField;
}
// Without the receiver.
inline Span<const Type*> DeclaredParameters(const HostMember& member) {
  return member.parameters.From(HasReceiver(member) ? 1 : 0);
}
using HostMembers = Span<const HostMember*>;

// A built-in class by its JVM name, such as "java.lang.String" or "[J", or null.
const Type* FindHostClass(std::string_view name);
// A class for a JVM name that Kiln does not implement: the same one for the same name.
const Type* UnsupportedClass(std::string_view name);
// The C++ name of a built-in class, or null.
const char* HostClassSymbol(const Type* type);

// Every built-in class and primitive type.
Span<const Type*> AllHostClasses();

// The members of `type` with this name, its own first, then those that it inherits and does not
// override.
HostMembers FindMembers(const Type* type, std::string_view name);
// The methods and fields with this name in any class, those of subclasses first, but for those
// that an object finds among its own UserMethods.
HostMembers FindInstanceMembers(std::string_view name);
// A member that this C++ function implements, or null. One in the package kiln.lang comes first.
const HostMember* FindMemberBySymbol(std::string_view symbol);
HostMembers AllMembers();
// Enters a copy of a member that is written in Clojure, in place of any with the same function.
const HostMember& AddMember(const HostMember& member);

// Calls a member on arguments of its parameter types. Any box of an integer will do for an integer
// type, and a Float or a Double for either. The result is boxed by its declared type.
// It clears `arguments`.
Value CallMember(const HostMember& member, Value* arguments);
// CallOverloaded, choosing among `members`. `name` and `lacking` are as in an OverloadSet.
Value CallBestMember(HostMembers members, Value name, bool has_receiver, Values arguments,
                     const char* lacking = "");

}  // namespace kiln
