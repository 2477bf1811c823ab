// A class file once it is a class of the program. These live as long as the process.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "transpiler/analyze/environment.h"
#include "transpiler/bytecode/class_file.h"
#include "transpiler/bytecode/descriptors.h"
#include "transpiler/tree/analyzed_target.h"

namespace kiln::bytecode {

class ClassPath;
struct JavaClass;

// What one class file becomes: a class, and those of its lambdas.
struct ClassUnit {
  std::string path;         // of the class file
  std::string source_path;  // of the Java file, as if it lay beside that
  AnalyzedUnit* analyzed;
  std::vector<JavaClass*> classes;
  std::set<std::string> var_names;
  Findings findings;
  std::set<std::string> required;  // the bundled namespaces whose members it calls
};

// Each method is the function of a var. A constructor takes a blank instance and yields the object,
// as in analyze/classes.cc.
struct JavaMethod : Method {
  // Three kinds of method have no code, since no instruction does what they do.
  enum class Role : uint8_t { kCode, kMakesBlank, kStartsClass, kChoosesOverload };

  JavaClass* owner;
  Role role = Role::kCode;
  MethodType type = {};
  std::vector<const Type*> parameters = {};  // of `member`, so the receiver comes first
  HostMember member = {};
  ast::Fn* function = nullptr;
  GcVector<const HostMember*>* overloads = nullptr;  // to choose among

  bool is_constructor() const { return name == kConstructorName; }
  bool is_virtual() const { return !Has(kStatic | kPrivate) && !is_constructor(); }
};

struct JavaField {
  const Field* declared;
  JavaClass* owner;
  size_t index;  // among the fields of an instance, or of the class's statics
};

struct JavaClass {
  ClassFile file;
  ClassPath* class_path;
  ClassUnit* unit;
  TypeFacts* facts = nullptr;
  // Only the supertypes that come from class files.
  JavaClass* superclass = nullptr;
  std::vector<JavaClass*> interfaces = {};

  std::deque<JavaMethod> methods = {};  // those that Kiln adds too
  // By name and descriptor.
  std::map<std::string, JavaMethod*> declared_methods = {};
  std::map<std::string, JavaField> declared_fields = {};

  // The static fields are those of one object, which `statics` holds once the class is initialised.
  // The vars are null if it has neither fields nor code for that.
  Var* statics = nullptr;
  Var* unfinished_statics = nullptr;
  size_t static_count = 0;
  bool has_visible_start = false;  // its initialisation, or a supertype's, runs code
  JavaMethod* start = nullptr;
  JavaMethod* prepare = nullptr;
  JavaMethod* blank = nullptr;  // null if the class is abstract

  const UserType& type() const { return *facts->type; }
};

inline std::string MemberKey(const std::string& name, const std::string& descriptor) {
  return name + ";" + descriptor;
}

// A primitive type, void or a class. One that is missing is an UnsupportedClass.
const Type& TypeOfDescriptor(const std::string& descriptor);

// members.cc

// Gives a class its fields and methods. Its supertypes have theirs.
void DeclareMembers(JavaClass& owner);
JavaMethod& AddMethod(JavaClass& owner, Method method);
// Keeps a cell that only malloc memory points to.
void KeepForever(const void* cell);

// description.cc

// Adds the method that describes the class to reflection, and reaches the classes that it names.
void AddDescription(JavaClass& owner);

// method_table.cc

// The methods that calls find through an instance.
GcVector<ast::DefType::Method> MakeMethodTable(JavaClass& owner);
// The keyword under which a table has this method, or its override.
Value SelectorOf(const JavaMethod& method);

// resolution.cc

// Where a member that a class declares or inherits is: in a class file, or else in a class of
// Kiln's or of Clojure code. Both are null if there is none.
struct FoundMethod {
  JavaMethod* method = nullptr;
  const Type* outside = nullptr;
};
FoundMethod ResolveMethod(const JavaClass& start, const std::string& name,
                          const std::string& descriptor);
// Null unless it is in a class file.
const JavaField* ResolveField(const JavaClass& start, const std::string& name,
                              const std::string& descriptor);
// The nearest superclass that comes from no class file.
const Type& OutsideBase(const JavaClass& start);
// The class, its superclasses and then all their interfaces, as far as they come from class files.
std::vector<const JavaClass*> AncestorsOf(const JavaClass& start);

// translate.cc

// Gives the method's function its body, unless it has one. Throws CompileError.
void Translate(JavaMethod& method);

}  // namespace kiln::bytecode
