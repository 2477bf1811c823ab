// Running a user's top-level forms while a target is built: only once something needs them, in
// order, and sealed from the build machine.
#pragma once

#include <map>
#include <string>

#include "transpiler/analyze/environment.h"
#include "transpiler/evaluate/evaluator.h"
#include "transpiler/load/build_world.h"
#include "transpiler/load/watchdog.h"

namespace kiln {

// What the analysis of one top-level form has to itself, whichever other form has set it off: its
// steps, its time and its random values.
class FormAllowance {
 public:
  FormAllowance(const SourceForm& source, uint64_t seed)
      : watchdog_(source, "a macro in this form"), seed_(seed) {}

 private:
  EvaluationLimits limits_{EvaluationLimits::kStepsForMacros, true};
  Watchdog watchdog_;
  UsingSeed seed_;
};

// Keep it where the collector looks.
class BuildTimeForms {
 public:
  explicit BuildTimeForms(const Findings& findings) : findings_(findings) {}

  // Queues a form, and marks the vars that it defines as deferred. `seed` is its source's.
  void Postpone(ast::TopLevel* form, SourceForm* source, uint64_t seed);
  // Notes that a form has a mistake. It will not run, and nor will any that needs what it sets.
  void MarkBroken(const ast::TopLevel* form) { broken_forms_.insert(form); }
  bool IsBroken(const ast::TopLevel* form) const { return broken_forms_.contains(form); }
  // Runs the queue, unless that is already under way.
  void CatchUp();
  bool is_catching_up() const { return is_catching_up_; }

  // Runs one form. If it fails, it is left to run time, and what it would have set is unknown.
  void Run(const ast::TopLevel& form, SourceForm& source, uint64_t seed);
  // Throws NotAtBuildTime if the var's value is unknown.
  void CheckKnown(const Var* var) const;
  // The values of the atoms and other references that the forms so far have put in vars.
  GcVector<Value> ValuesOfReferences() const;

 private:
  struct Postponed {
    ast::TopLevel* form;
    SourceForm* source;
    Value ns;
    uint64_t seed;
  };

  void NoteDefined(const ast::TopLevel& form, bool has_read_world);
  void MarkUnknown(const ast::TopLevel& form, const SourceForm& source, const std::string& reason);
  // Those that the form names, and those that their functions name in turn.
  std::set<Var*> ReachedVars(const ast::TopLevel& form) const;

  const Findings& findings_;
  GcVector<Postponed> queue_;
  std::map<const Var*, std::vector<Var*>> named_by_;  // in the functions of its definition
  size_t next_ = 0;
  bool is_catching_up_ = false;
  bool has_diverged_ = false;  // some state may now differ from that of a run of the program
  std::map<const Var*, NotAtBuildTime> unknown_;
  std::set<const ast::TopLevel*> broken_forms_;
  std::set<const Var*> broken_vars_;  // those of `unknown_` that a broken form would have set
  std::set<const Var*> other_at_run_time_;
  GcVector<Value> references_;
};

}  // namespace kiln
