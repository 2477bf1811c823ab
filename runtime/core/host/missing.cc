// Searches the generated tables. Only a failing call or the analyzer asks, so each table is one
// text, which is small and needs no start-up: a line holds a name, and then its words.
#include "runtime/core/host/missing.h"

#include <algorithm>
#include <string>

#include "runtime/core/throwable.h"
#include "runtime/core/user_type.h"

namespace kiln {
namespace {

constexpr char kInstanceMembers[] =
#define KILN_MISSING(class_name, instance_members, static_members) "\n" class_name instance_members
#include "runtime/core/host/missing_members.def"
#undef KILN_MISSING
    ;

constexpr char kStaticMembers[] =
#define KILN_MISSING(class_name, instance_members, static_members) "\n" class_name static_members
#include "runtime/core/host/missing_members.def"
#undef KILN_MISSING
    ;

constexpr char kJvmClasses[] =
#define KILN_JVM_PACKAGE(package, classes) "\n" package classes
#include "runtime/core/host/jvm_classes.def"
#undef KILN_JVM_PACKAGE
    ;

constexpr const char* kInterfaceNames[] = {
#define KILN_INTERFACE(name, jvm_name, parents) jvm_name,
#include "runtime/core/interfaces.def"
#undef KILN_INTERFACE
};

// Empty if the table has no line for this name.
std::string_view LineOf(std::string_view table, std::string_view name) {
  const size_t start = table.find("\n" + std::string(name) + " ");
  if (start == std::string_view::npos) return {};
  return table.substr(start, table.find('\n', start + 1) - start);
}

std::string MethodWord(std::string_view name, size_t parameter_count) {
  return " " + std::string(name) + "/" + std::to_string(parameter_count) + " ";
}

std::string OverloadWord(std::string_view name, size_t parameter_count) {
  return " " + std::string(name) + "/" + std::to_string(parameter_count) + "+ ";
}

std::string FieldWord(std::string_view name) { return " -" + std::string(name) + " "; }

bool Contains(std::string_view text, std::string_view word) {
  return text.find(word) != std::string_view::npos;
}

// Nothing is known of a class of the JDK that the tables leave out.
bool IsUnknown(const Type& type) {
  return type.kind == TypeKind::kUnsupported || (std::string_view(type.name).starts_with("java.") &&
                                                 LineOf(kInstanceMembers, type.name).empty());
}

bool DescendsFrom(const Type& type, std::string_view ancestor) {
  for (const Type* each = &type; each != nullptr; each = each->superclass) {
    if (each->name == ancestor) return true;
    for (const Type* listed : each->listed_interfaces()) {
      if (DescendsFrom(*listed, ancestor)) return true;
    }
  }
  for (size_t bit = 0; bit < std::size(kInterfaceNames); ++bit) {
    if (kInterfaceNames[bit] == ancestor) return type.Implements(static_cast<Interface>(bit));
  }
  return false;
}

bool LacksInstanceMember(const Type& type, const std::string& word) {
  const std::string_view table = kInstanceMembers;
  for (size_t at = 0; (at = table.find(word, at + 1)) != std::string_view::npos;) {
    const size_t start = table.rfind('\n', at) + 1;
    if (DescendsFrom(type, table.substr(start, table.find(' ', start) - start))) return true;
  }
  return false;
}

}  // namespace

constinit const Type kNoSuchMethodErrorType =
    PlainThrowableType("java.lang.NoSuchMethodError", kIncompatibleClassChangeErrorType);
constinit const Type kNoSuchFieldErrorType =
    PlainThrowableType("java.lang.NoSuchFieldError", kIncompatibleClassChangeErrorType);

bool IsGapError(Value throwable) {
  return throwable.Is(kLinkageErrorType) || throwable.Is(kNoClassDefFoundErrorType) ||
         throwable.Is(kNoSuchMethodErrorType) || throwable.Is(kNoSuchFieldErrorType);
}

bool JvmMayHaveClass(std::string_view name) {
  const size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) return false;
  const std::string_view classes = LineOf(kJvmClasses, name.substr(0, dot));
  return Contains(classes, " * ") ||
         Contains(classes, " " + std::string(name.substr(dot + 1)) + " ");
}

bool LacksMethod(const Type& type, std::string_view name, size_t parameter_count) {
  // On the JVM, a function with primitive hints implements an interface for them.
  if (type.Implements(Interface::kFn) && name == "invokePrim") return true;
  // These may give their implementations default methods, which Kiln lacks.
  const auto may_have_defaults = [](const Type* each) {
    return each->kind == TypeKind::kUnsupported || each->IsColdInterface();
  };
  return IsUnknown(type) || LacksInstanceMember(type, MethodWord(name, parameter_count)) ||
         LacksOverload(type, name, parameter_count) ||
         (IsUserType(&type) && std::ranges::any_of(type.listed_interfaces(), may_have_defaults));
}

bool LacksField(const Type& type, std::string_view name) {
  return LacksInstanceMember(type, FieldWord(name));
}

bool SomeClassLacks(std::string_view name, size_t parameter_count) {
  return Contains(kInstanceMembers, MethodWord(name, parameter_count)) ||
         (parameter_count == 0 && Contains(kInstanceMembers, FieldWord(name)));
}

std::vector<std::string> ClassesThatLack(std::string_view name) {
  std::vector<std::string> classes;
  for (const std::string_view table : {kInstanceMembers, kStaticMembers}) {
    for (const std::string& word : {" " + std::string(name) + "/", FieldWord(name)}) {
      for (size_t at = 0; (at = table.find(word, at + 1)) != std::string_view::npos;) {
        const size_t start = table.rfind('\n', at) + 1;
        classes.emplace_back(table.substr(start, table.find(' ', start) - start));
      }
    }
  }
  return classes;
}

bool LacksStaticMember(const Type& type, std::string_view name, size_t parameter_count) {
  const std::string_view members = LineOf(kStaticMembers, type.name);
  return IsUnknown(type) || Contains(members, MethodWord(name, parameter_count)) ||
         LacksStaticOverload(type, name, parameter_count) ||
         (parameter_count == 0 && Contains(members, FieldWord(name)));
}

bool LacksOverload(const Type& type, std::string_view name, size_t parameter_count) {
  return LacksInstanceMember(type, OverloadWord(name, parameter_count));
}

bool LacksStaticOverload(const Type& type, std::string_view name, size_t parameter_count) {
  return Contains(LineOf(kStaticMembers, type.name), OverloadWord(name, parameter_count));
}

constinit const Type kGapsType{.name = "kiln.lang.Gaps"};

}  // namespace kiln
