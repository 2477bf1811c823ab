// Running a user's top-level forms while a target is built: only once something needs them, in
// order, and sealed from the build machine.
#pragma once

#include <map>
#include <string>

#include "transpiler/analyze/environment.h"

namespace kiln {

// Keep it where the collector looks.
class BuildTimeForms {
 public:
  explicit BuildTimeForms(const Findings& findings) : findings_(findings) {}

  // Queues a form, and marks the vars that it defines as deferred.
  void Postpone(ast::TopLevel* form, SourceForm* source);
  // Runs the queue, unless that is already under way.
  void CatchUp();
  bool is_catching_up() const { return is_catching_up_; }

  // Runs one form. If it fails, it is left to run time, and what it would have set is unknown.
  void Run(const ast::TopLevel& form, const SourceForm& source);
  // Throws NotAtBuildTime if the var's value is unknown.
  void CheckKnown(const Var* var) const;

 private:
  struct Postponed {
    ast::TopLevel* form;
    SourceForm* source;
  };

  void MarkUnknown(const ast::TopLevel& form, const SourceForm& source, const std::string& reason);
  // Those that the form names, and those that their functions name in turn.
  std::set<Var*> ReachedVars(const ast::TopLevel& form) const;

  const Findings& findings_;
  GcVector<Postponed> queue_;
  std::map<const Var*, std::vector<Var*>> named_by_;  // in the functions of its definition
  size_t next_ = 0;
  bool is_catching_up_ = false;
  std::map<const Var*, NotAtBuildTime> unknown_;
};

}  // namespace kiln
