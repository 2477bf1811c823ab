// The forms that arrange namespaces: `ns`, `require`, `use`, `refer`, `alias`, `import` and `load`.
// The transpiler carries them out as it reads a file, and clojure.core does at run time.
#pragma once

#include <string>

#include "runtime/core/state/loading.h"

namespace kiln {

// `form` is the part of the arguments that is at fault; the arguments keep it alive.
struct DirectiveError {
  Value form;
  const Type* exception;  // what to throw at run time
  std::string message;
  Value home = kNil;  // the namespace that lacks a public var named `form`
};

// Each of these changes *ns* or its contents. `arguments` is a seqable of evaluated arguments.
// They throw DirectiveError.
class Directives {
 public:
  virtual ~Directives() = default;

  static void InNs(Value name);
  void Require(Value arguments) { LoadAll(arguments, false); }
  void Use(Value arguments) { LoadAll(arguments, true); }
  static void Refer(Value name, Value filters);
  static void Alias(Value alias, Value name);
  void Load(Value paths);

 protected:
  // These return false if there is no such source. A path is like "my/app/part".
  virtual bool LoadLibrary(Value name) = 0;
  virtual bool LoadPath(const std::string& path) = 0;

 private:
  void LoadAll(Value arguments, bool refers);
  void LoadOne(Value prefix, Value libspec, bool refers, Reload reload);
};

// What the flags among the arguments of a `require` or a `use` ask for.
Reload ReloadAmong(Value arguments);

std::string MissingNamespaceMessage(Value name);

// "my/app_core" for the namespace my.app-core.
std::string NamespacePath(std::string_view ns_name);

// The expansions of the macros `ns` and `import`. They throw IllegalArgumentException.
Value ExpandNsForm(Value form);
Value ExpandImportForm(Value form);
// What `import*` does: maps the last part of a class's name in *ns*, and returns the class.
Value ImportClass(Value class_name);

}  // namespace kiln
