// The front end for class files. It makes a class of one when the class is first named, and
// translates a method when that is first run or compiled.
#pragma once

#include <functional>

#include "transpiler/bytecode/java_class.h"

namespace kiln::bytecode {

// It must outlive the code that it defines. The functions throw CompileError for a damaged file.
class ClassPath {
 public:
  // `find_file` gives the path of an entry such as "my/Thing.class", or an empty string.
  explicit ClassPath(std::function<std::string(const std::string& entry)> find_file)
      : find_file_(std::move(find_file)) {}

  // Registers the class, with all that its signatures name. False if no class file has it, or if
  // Kiln cannot have what it extends.
  bool Define(std::string_view name);
  // Null unless the class comes from a class file.
  JavaClass* Find(const Type& type) const;
  // Why a class file is of no use, or null.
  const UnsupportedUse* FindRefusal(const std::string& name) const;

  // Translating a unit may add more.
  std::deque<ClassUnit>& units() { return units_; }
  static void TranslateAll(ClassUnit& unit);
  const std::map<std::string, UnsupportedUse>& refusals() const { return refusals_; }

 private:
  bool Load(const std::string& name);
  bool IsCompiledClojure(const ClassFile& file) const;
  bool MakeClass(ClassFile file, ClassUnit& unit);
  bool Refuse(const ClassFile& file, const ClassUnit& unit, const std::string& reason);
  void DeclareWaiting();

  std::function<std::string(const std::string&)> find_file_;
  std::map<std::string, bool, std::less<>> sought_;  // true if it is defined
  std::map<std::string, UnsupportedUse> refusals_;
  std::deque<ClassUnit> units_;
  std::deque<JavaClass> classes_;  // each after its supertypes
  std::map<const Type*, JavaClass*> classes_by_type_;
  size_t declared_count_ = 0;  // of the classes that have their members
  bool is_defining_ = false;
};

}  // namespace kiln::bytecode
