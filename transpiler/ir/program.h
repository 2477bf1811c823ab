// The IR of one target.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "transpiler/ir/ir.h"
#include "transpiler/ir/lookups.h"
#include "transpiler/tree/analyzed_target.h"

namespace kiln::ir {

// A var that a unit holds as static data. What is static here needs no code at load time.
struct VarDefinition {
  Var* var;
  Family* static_function = nullptr;
  Value static_root = kAbsent;
  Value static_meta = kNil;
  // Users may rely on `direct_function`, `static_root` or `protocol`, so the root must not change.
  bool is_direct = false;
  Family* direct_function = nullptr;
  std::string protocol = {};  // of a protocol method: the class name of the protocol's interface
  Position position = {};
};

struct TypeDefinition {
  struct Method {
    Value name;
    Family* function;
  };
  const UserType* type;
  bool is_exported;  // false for a reify, and for a type that a later one of its name replaces
  std::vector<Method> methods;
};

// For coverage: it counts the runs of a form, or the calls of a function.
struct Counter {
  int line;
  std::string function_name = {};  // empty for a form; else unique in the unit
};

struct Unit {
  const AnalyzedUnit* source;
  std::string ns_name;
  std::string name;
  std::string path;  // of the source file
  bool is_for_debugger = false;
  bool is_for_coverage = false;

  std::deque<VarDefinition> vars;
  std::deque<TypeDefinition> types;
  std::deque<Family> families;
  std::deque<Function> forms;  // in load order
  std::vector<Counter> counters;

  Lookups lookups;
  std::set<std::string> linked_vars;
  std::map<const Var*, std::string> protocols;  // of the linked vars that are protocol methods
};

struct Program {
  bool is_for_debugger = false;  // set it before lowering, and run no optimisation
  std::deque<Unit> units;
  std::deque<Family> foreign_families;
  // Vars that code mentions and no `def` makes, such as one that a macro interned.
  std::set<const Var*> undefined_vars;
  // Vars whose name, after an `ns-unmap`, went to a later var. Each has a number of its own.
  std::map<const Var*, size_t> replaced_vars;

  // Every function that has a body in this target: forms, arities and versions.
  std::vector<Function*> Functions();
};

// The same for one unit.
std::vector<Function*> FunctionsOf(Unit& unit);

// The C++ name of a var that the runtime holds, such as *out*; else null.
const char* RuntimeVarSymbol(const Var* var);

// "ns/name".
std::string QualifiedName(const Var* var);

}  // namespace kiln::ir
