// What the analyzer knows of vars and user types without running anything, whether it learned that
// from a definition or from another target's declarations.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "runtime/dynamic/clojure_members.h"
#include "transpiler/tree/ast.h"

namespace kiln {

// Held while anything is analyzed: a program's threads can all set off the analysis of core.
class AnalysisLock {
 public:
  AnalysisLock();
  AnalysisLock(const AnalysisLock&) = delete;
  AnalysisLock& operator=(const AnalysisLock&) = delete;
  ~AnalysisLock();
};

struct Signature {
  size_t required;
  bool is_variadic;
  const Type* result;
};

// Whether a var is a macro, private or dynamic is in its own flags.
struct VarFacts {
  Var* var;
  const Type* tag = nullptr;
  GcVector<Signature> signatures;    // empty unless it is a `fn` or a protocol's method
  const ast::Node* value = nullptr;  // of the latest definition that was analyzed
  bool is_private = false;           // by that definition
  bool is_protocol_method = false;
  bool is_const = false;
  bool has_inline = false;
  bool needs_source = false;  // it is declared to be one of those two, and its source tells which
  bool is_open = false;       // by its metadata, or as its own target declares
  bool has_read_metadata = false;  // which is all that tells of a var in a compiled program

  // The one that a call with this many arguments takes, or null.
  const Signature* SignatureFor(size_t argument_count) const;
  // Such as "2", or "1 or at least 3". A macro's two hidden parameters do not count.
  std::string DescribeArities() const;
};
VarFacts& FactsOf(Var* var);

// "ns/name".
std::string VarName(const Var* var);
bool IsCoreVar(const Var* var);
bool HasFlag(const Var* var, VarFlag flag);
void SetFlag(Var* var, VarFlag flag, bool on);

struct FieldFacts {
  Value name;  // a symbol
  const Type* tag = nullptr;
  bool is_mutable = false;
  bool is_volatile = false;
  bool is_private = false;

  // The name that subclasses, other targets and reflection see. No program can spell a private one.
  Value OuterName() const;
};

struct TypeFacts {
  UserType* type;
  Value ns;  // where it is defined
  GcVector<FieldFacts> fields;
  GcVector<const Type*> interfaces;  // as listed
  GcVector<Value> method_names;      // keywords
  // Those that a definterface declares, or else those of the methods that the type overloads.
  GcVector<const HostMember*> signatures;

  void SetFields(const GcVector<FieldFacts>& new_fields);
  void Implement(const Type& interface);
  void AddMethodName(Value name);
};
// A new type with no fields and no interfaces but those of its kind.
TypeFacts& NewUserType(std::string_view class_name, TypeKind kind, Value ns);
// The same, with the fields and interfaces of `superclass`.
TypeFacts& NewSubclass(std::string_view class_name, ClassForm form, const Type& superclass,
                       Value ns);
// Makes a new type a subclass.
void Inherit(TypeFacts& facts, ClassForm form, const Type& superclass);
GcVector<FieldFacts> InheritedFields(const Type& type);
// Whether a class that extends `type` has a method of this name, a keyword.
bool IsMethodOfSubclass(const Type& type, Value name);
// Null for a built-in class.
TypeFacts* FactsOfType(const Type* type);
// Whether some user type has a method of this name, a keyword.
bool IsUserMethodName(Value name);
// The same for methods, declared methods and fields, however the name is munged.
bool IsUserMemberName(Value name);
// All such names, munged.
std::set<std::string> UserMemberNames();

// After the name of a built-in class, that of its ClassForm::kInherited.
inline constexpr std::string_view kInheritedSuffix = "$Inherited";

std::string UserClassName(std::string ns_name, const std::string& name);
// The namespace in which Kiln looks for a class of the JDK or of clojure.lang that is written in
// Clojure, such as java.net.url-encoder for java.net.URLEncoder. Empty for any other class.
std::string HomeOfClass(std::string_view class_name);
// Where it looks for a class that has no file of its own: the namespace `exceptions` or
// `other-classes` of its package.
std::string SharedHomeOfClass(std::string_view class_name);
// Whether this namespace is in a package where Kiln looks for classes.
bool IsHomeOfClass(std::string_view ns_name);
// A copy that lives as long as it is reached.
std::string_view Lasting(const std::string& text);

// A primitive type by its name, such as "long", or null.
const Type* FindPrimitive(std::string_view name);
inline bool IsPrimitive(const Type* type) {
  return type != nullptr && type->kind == TypeKind::kPrimitive;
}
inline bool CanBeUnboxedInCall(const Type* type) {
  return type == &kPrimitiveLong || type == &kPrimitiveDouble;
}

}  // namespace kiln
