// What loads code in this process. The runtime and the evaluator call back into it.
#pragma once

#include <set>
#include <string>

#include "transpiler/interpret/eval.h"
#include "transpiler/load/source.h"

namespace kiln {

class Session {
 public:
  virtual ~Session();

  // Makes this the current session, and indexes clojure.core.
  void Start();

  // The .clj or .cljc file for a path such as "my/app". Its own path is empty if there is none.
  SourcePath FindSource(const std::string& stem);

  // `require` and `load` as running code calls them. False if there is no such source.
  virtual bool LoadNamespace(Value name) = 0;
  virtual bool LoadPath(const std::string& stem) = 0;
  // Running code needs a var that has kVarDeferred, a type that has yet to get its
  // methods, or a class that is not registered.
  virtual void NeedValueOf(Var* /*var*/) {}
  virtual void NeedMethodsOf(const UserType& /*type*/) {}
  virtual void NeedClass(std::string_view /*name*/) {}
  // An analysis that is not for compiled code is about to read the facts of a var outside core.
  virtual void NeedFactsOf(Var* /*var*/) {}
  // A call of `eval` has defined this type.
  virtual void NoteEvaluatedType(const TypeFacts& /*type*/) {}
  // Running code calls an arity whose body is deferred. The lock of analysis is held.
  virtual void NeedBody(const ast::Fn& function, ast::Arity& arity);

  // Loads the file that has this class, or members of it, in Clojure, if there is one.
  void LoadHomeOf(std::string_view class_name);

 protected:
  virtual bool CanLoadNow(const std::string& /*ns_name*/) { return true; }
  // The file with this name below some root, or an empty string.
  virtual std::string FindFile(const std::string& name) = 0;

 private:
  std::set<std::string> sought_homes_;
};

// Interprets code among namespaces whose definitions the current session loads on demand.
class InterpretingInSession : public Interpreting {
 public:
  void WillUse(Var* var) override;
};

// Analyzes each form of a file in turn, beginning in the namespace `ns`.
void AnalyzeFile(const SourcePath& source, Value ns, Environment& environment);

}  // namespace kiln
