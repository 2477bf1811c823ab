// The contents of namespaces, and classes by name. Names are symbols throughout.
//
// A compiled program fills its namespaces from the registry (registry.h) in three steps, so that
// the linker can drop most of it, and with it every unused var, from most programs. Finding a
// namespace or an alias needs only the outlines. A "quoted" function adds the vars that the program
// looks up by constant names. Any other function here adds everything, as must any change to a
// mapping.
#pragma once

#include <string>
#include <string_view>

#include "runtime/core/state/namespace.h"
#include "runtime/core/state/registry.h"
#include "runtime/core/state/var.h"

namespace kiln {

// For code that reads `Namespace::mappings` itself.
void FillNamespaces();
void FillQuotedNames();

// A list of those that exist.
Value AllNamespaces();
// Whether JVM Clojure loads this namespace before any program, so that code may use it unrequired.
bool IsPreloadedNamespace(std::string_view name);

// These return nil or null for what does not exist.
Value FindNamespace(Value name);
Value FindAlias(Value ns, Value alias);
// The var or class that an unqualified `name` means in `ns`.
Value FindMapping(Value ns, Value name);
Var* FindInternedVar(Value ns, Value name);
// The var or class that any symbol means in `ns`, as `ns-resolve` finds it.
Value ResolveSymbol(Value ns, Value symbol);

Var* InternVar(Value ns, Value name);
// Maps `name` to a var of another namespace, or to a class.
void AddMapping(Value ns, Value name, Value target);
void RemoveMapping(Value ns, Value name);
// Every mapping as a map, the implied ones too.
Value AllMappings(Value ns);
void AddAlias(Value ns, Value alias, Value target);
void RemoveAlias(Value ns, Value alias);
// Whether `var` belongs to `ns`.
bool IsInternedIn(const Var* var, Value ns);

// A built-in class or a user type by its JVM name, or null.
const Type* FindClass(std::string_view name);
// FindClass, but it loads nothing.
const Type* FindLoadedClass(std::string_view name);
// FindClass, or else the unsupported class of that name.
const Type* ClassNamed(std::string_view name);
void RegisterClass(const Type& type);
// FindClass, for a program in which the class, if there is one, is among `compiled` or comes from
// `eval`. It links no members.
const Type* FindClassAmong(Span<const Type*> compiled, std::string_view name);

// The constant for NamespaceOutline::directory: a map with any of the keys :meta, :refers-core,
// :hidden [name], :aliases {alias ns}, :refers {name ns/name} and :imports {name "class"}.
Value DirectoryOf(Value ns);

// What the evaluator does for the runtime, in a process that has one.
struct EvaluatorHooks {
  Value (*eval)(Value form);
  // These return false if there is no such source. A path is like "my/app/part".
  bool (*load_namespace)(Value name);
  bool (*load_path)(const std::string& path);
  // Gives the evaluator the chance to define a class that FindClass lacks.
  void (*define_class)(std::string_view name);
};
extern const EvaluatorHooks* evaluator_hooks;

// Runs the top-level forms of a namespace unless they have run. False if the program lacks it.
bool LoadNamespace(Value name);

// These answer as their namesakes do, for the names that transpiler/ir/lookups.h has recorded.
Var* FindQuotedVar(Value ns, Value name);
Value ResolveQuotedSymbol(Value ns, Value symbol);
bool LoadQuotedNamespace(Value name);
const Type* FindQuotedClass(std::string_view name);
// The UnitLister of a program that has no shorter list to give to QuotedUnits.
Span<const CompiledUnit*> FillAndListAllUnits();

// Makes the name of a var mean it again, after an `ns-unmap`.
void RestoreMapping(Value var);

}  // namespace kiln
