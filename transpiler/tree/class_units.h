// The unit of a class file. To the back end it is a namespace, with a var for each method, but no
// program can find it by name.
//
// Each target compiles the classes that it reaches and its dependencies have not, so a program may
// have several copies of one. The linker takes any, since all define the same symbols.
#pragma once

#include <string>
#include <string_view>

#include "runtime/core/state/var.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

inline constexpr std::string_view kClassUnitPrefix = "class:";

// The TypeFacts::ns of every class from a class file.
inline constexpr char kClassFilesNamespace[] = "kiln.class-files";

inline std::string UnitOfClass(std::string_view class_name) {
  return std::string(kClassUnitPrefix).append(class_name);
}
inline bool IsClassUnit(std::string_view ns_name) { return ns_name.starts_with(kClassUnitPrefix); }
inline std::string ClassOfUnit(std::string_view ns_name) {
  return std::string(ns_name.substr(kClassUnitPrefix.size()));
}
inline bool IsOfClassFile(const Var* var) {
  return var != nullptr && IsClassUnit(ToUtf8(var->ns_name));
}

// Its path in a jar, without the suffix.
inline std::string PathOfClassName(std::string name) {
  for (char& letter : name) letter = letter == '.' ? '/' : letter;
  return name;
}

}  // namespace kiln
