// The overloads that the JVM has for a call, and which of Kiln's members implements each. What Kiln
// lacks is worked out here, so a new member needs no new table.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/dynamic/jvm_table.h"

namespace kiln {

struct JvmOverload {
  // A JvmMember, or else a member that only Kiln has.
  const HostMember* signature;
  // Null if Kiln lacks it. Its parameters are the same or wider.
  const HostMember* implementation;
};
using JvmOverloads = std::vector<JvmOverload>;

// What a call can mean on `type`, given Kiln's members `own` of that name, kind and count.
// `count` includes the receiver.
JvmOverloads PairWithJvm(const Type& type, std::string_view name, MemberKind kind, size_t count,
                         HostMembers own);
// The same with all of Kiln's public members.
JvmOverloads FindJvmOverloads(const Type& type, std::string_view name, MemberKind kind,
                              size_t count);
// Each member once.
std::vector<const HostMember*> ImplementationsOf(const JvmOverloads& overloads);

// OverloadSet::lacking for a call of one of these, and for a call on an object of any class. The
// texts live for ever.
const char* LackingText(const JvmOverloads& overloads);
const char* LackingInstanceText(std::string_view name, size_t count, bool only_fields);

// The classes of the table that declare a member of this name, some overload of which C++ lacks.
std::vector<std::string> ClassesThatLack(std::string_view name);

}  // namespace kiln
