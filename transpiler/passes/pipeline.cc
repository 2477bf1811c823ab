// The order of the passes.
#include "transpiler/analyze/diagnostic.h"
#include "transpiler/ir/verify.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

void Verify(Program& program, const std::string& after, bool boxing_is_explicit) {
  for (Unit& unit : program.units) {
    for (const Function* function : FunctionsOf(unit)) {
      const std::string fault = FindFault(*function, boxing_is_explicit);
      if (fault.empty()) continue;
      throw CompileError{unit.path,
                         {function->line, 1},
                         "the IR is faulty after " + after + ": " + fault,
                         "this is a bug in Kiln, not in your program"};
    }
  }
}

template <void (*Pass)(Function&)>
void OnEachFunction(Program& program) {
  for (Function* function : program.Functions()) Pass(*function);
}

struct Step {
  const char* name;
  void (*run)(Program&);
};

constexpr Step kOptimizations[] = {
    {"fusing sequences", OnEachFunction<FuseSequences>},
    {"guarding dispatch", OnEachFunction<GuardDispatch>},
    {"inlining", InlineCalls},
    {"speculating", Speculate},
    {"specializing", Specialize},
    {"cleaning up", OnEachFunction<CleanUp>},
    {"pruning versions", PruneVersions},
    {"looping self calls", OnEachFunction<LoopSelfCalls>},
    {"unrolling recursion", OnEachFunction<UnrollRecursion>},
    {"sharing values", OnEachFunction<ShareValues>},
    {"hoisting array checks", OnEachFunction<HoistArrayChecks>},
};

}  // namespace

void CleanUp(Function& function) {
  for (bool changed = true; changed;) {
    changed = FoldInstructions(function);
    changed |= FoldAggregates(function);
    RemoveDeadCode(function);
    changed |= SimplifyBlocks(function);
  }
}

void RunPasses(Program& program, const PassOptions& options) {
  if (options.verifies_each_pass) Verify(program, "lowering", false);
  if (options.optimizes) {
    for (const Step& step : kOptimizations) {
      step.run(program);
      if (options.verifies_each_pass) Verify(program, step.name, false);
    }
  }
  OnEachFunction<InsertConversions>(program);
  OnEachFunction<ReleaseReferences>(program);
  Verify(program, "the last pass", true);
}

}  // namespace kiln::ir
