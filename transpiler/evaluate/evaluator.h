// Running the analyzer's tree on the real runtime.
#pragma once

#include "runtime/program/program.h"
#include "transpiler/tree/ast.h"

namespace kiln {

Value Evaluate(const ast::TopLevel& form);

// How the evaluator gets the parts of a program whose loading has been put off.
struct OnDemand {
  void (*need_body)(const ast::Fn& function, ast::Arity& deferred);
  void (*need_methods)(const UserType& type);
};
// Null where nothing is put off, as in a compiled program.
extern constinit const OnDemand* on_demand;

// While it lives, the calling thread's evaluator throws NotAtBuildTime after this many calls and
// turns of a loop, and, if it is sealed, when code touches the outside world.
class EvaluationLimits {
 public:
  static constexpr int64_t kEndless = INT64_MAX;
  // What the macros of one top-level form may take, so that one that never ends is an error.
  static constexpr int64_t kStepsForMacros = 100'000'000;

  EvaluationLimits(int64_t steps, bool is_sealed);
  EvaluationLimits(const EvaluationLimits&) = delete;
  EvaluationLimits& operator=(const EvaluationLimits&) = delete;
  ~EvaluationLimits();

 private:
  int64_t outer_steps_;
  OutsideWorldGuard outer_guard_;
};

}  // namespace kiln
