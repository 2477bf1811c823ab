// Members that are written in Clojure, as the text that interfaces and compiled units keep: words
// such as "method :final get java.lang.Object int", which end in the name, result and parameters.
#pragma once

#include <string>
#include <string_view>

#include "runtime/dynamic/host_table.h"

namespace kiln {

// The name of the static method that runs a constructor's body, for a subclass too.
inline constexpr std::string_view kInitializerName = "<init>";
// What the name of a private field begins with, outside its own class.
inline constexpr char kPrivateFieldMark = ' ';

inline bool IsPublic(const HostMember& member) {
  return !member.is_private && member.name != kInitializerName;
}

// A class or a primitive type by its JVM name.
const Type* TypeOfJvmName(std::string_view name);

std::string MemberText(const HostMember& member);
const HostMember& AddMemberFromText(const Type& owner, std::string_view text, Var* function);

// Adds those of the program's compiled units to the table, the first time that it is called.
void AddCompiledMembers();

}  // namespace kiln
