// The hints that go with a name that means nothing. Each is a sentence, or empty if none helps.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "transpiler/diagnostics/diagnostic.h"

namespace kiln {

// How two kinds of hint begin.
inline constexpr char kDefinedLater[] = "It is not defined until line ";
inline constexpr char kInExpansion[] = "This is in the expansion of ";

// For an unqualified symbol in *ns*, which is used at this place.
std::string AdviseOnSymbol(const std::string& name, std::vector<std::string> locals,
                           const std::string& path, Position position);
// For the part of a symbol before its slash.
std::string AdviseOnQualifier(const std::string& name);
// For the full name of a class that Kiln lacks.
std::string AdviseOnClass(const std::string& name);
// For a member that the JVM has and Kiln lacks.
std::string AdviseOnMember(const std::string& class_name, const std::string& name,
                           bool has_receiver);
// For a call that fits no member of the JVM's class either.
std::string AdviseOnCall(const Type& type, const std::string& name);
// For the symbol of a namespace, or the path of a part, that nothing has.
std::string AdviseOnNamespace(Value name, const std::function<bool(const std::string&)>& exists);

// Whether a call whose head means nothing was probably meant to be a macro's.
bool MayCallMacro(Value call, const std::string& path, const std::function<bool(Value)>& is_local);

}  // namespace kiln
