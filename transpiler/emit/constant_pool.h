// The static data of one unit. Each request returns a C++ expression, and defines what that needs.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "transpiler/emit/symbols.h"

namespace kiln::emit {

class ConstantPool {
 public:
  // In a further file of a partition, `first` is the first file's pool, which has the constants
  // whose identity a program can see.
  ConstantPool(const ir::Program& program, const ir::Unit& unit, Symbols& symbols,
               ConstantPool* first)
      : program_(program), unit_(unit), symbols_(symbols), first_(first) {}

  // For code. `line` is where to report a value that cannot be a constant.
  std::string Expression(Value value, int line);
  // For a static initialiser: the value, or the Literal that makes it.
  std::string Initializer(Value value, int line);

  // A `Type` lvalue. It is a constant expression, unless it is an array type made at run time.
  std::string TypeReference(const Type* type);
  std::string VarReference(const Var* var);
  // `keys` is a vector of keywords.
  std::string Shape(Value keys);
  // A cache of this C++ type, which begins empty.
  std::string NewSite(const std::string& type);
  std::string NewLayoutSite(const std::string& type, Value keys);
  std::string NewMethodSite(const Var* method);
  std::string OverloadSet(const ast::DynamicHostCall& call);
  // A `Span` of constant expressions.
  std::string Array(const std::string& element_type, const std::vector<std::string>& items);

  // What the linker merges across units, and then what is private to this one.
  std::string Definitions() const;
  // The vars so far that no `def` of their own namespace makes.
  const std::vector<const Var*>& homeless_vars() const { return homeless_vars_; }

 private:
  struct Constant {
    std::string text;  // a constant expression of type Value, or the name of a Literal
    bool is_literal = false;
    std::string arguments = {};  // of a Literal

    std::string AsInitializer() const { return is_literal ? "&" + text : text; }
  };

  Constant AddOutermost(Value value, int line);
  Constant Borrow(Value value, int line);
  Constant Add(Value value);
  Constant AddObject(Value value);
  Constant AddString(Value string);
  Constant AddSymbol(Value symbol, bool is_unique = false);
  Constant AddCollection(Value collection);
  Constant AddShapedMap(Value map);
  Constant AddLiteral(const std::string& builder, const GcVector<Value>& items, Value meta = kNil);
  // Equal Literals are one object, unless `is_unique`.
  Constant DefineLiteral(const std::string& arguments, bool is_unique = false);
  std::string Keyword(Value keyword);
  std::string AdapterBody(const HostMember& member);
  std::string OverloadEntry(const HostMember& member);
  // Defines a private variable, unless an equal one exists and will do, and returns its name.
  std::string Define(const std::string& role, const std::string& type,
                     const std::string& initializer, bool is_unique = false);
  std::string NewName(const std::string& role);
  [[noreturn]] void Refuse(Value value) const;

  const ir::Program& program_;
  const ir::Unit& unit_;
  Symbols& symbols_;
  ConstantPool* first_;
  int line_ = 0;

  std::string shared_;
  std::string weak_vars_;
  std::vector<const Var*> homeless_vars_;
  std::string private_;
  std::set<std::string> shared_names_;
  std::vector<std::string> keywords_;
  std::map<std::string, int> counts_;
  std::map<std::string, std::string> names_by_content_;
  std::map<const Object*, Constant> objects_;
  std::map<std::string, const Object*> literal_owners_;  // the outermost value that each stands for
};

}  // namespace kiln::emit
