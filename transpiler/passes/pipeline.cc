// The order of the passes.
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/ir/verify.h"
#include "transpiler/passes/java_passes.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

// `find_fault` returns what is wrong with a function, or nothing.
void Verify(Program& program, const std::string& after,
            std::string (*find_fault)(const Function&)) {
  for (Unit& unit : program.units) {
    for (const Function* function : FunctionsOf(unit)) {
      const std::string fault = find_fault(*function);
      if (fault.empty()) continue;
      throw CompileError{unit.path,
                         {function->line, 1},
                         "the IR is faulty after " + after + ": " + fault,
                         "this is a bug in Kiln, not in your program"};
    }
  }
}

std::string FaultBeforeBoxing(const Function& function) { return FindFault(function, false); }
std::string FaultAfterBoxing(const Function& function) { return FindFault(function, true); }
std::string FaultInReleases(const Function& function) {
  return UsesReleasedValue(function) ? "a released value is used again" : "";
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
    {"opening idioms", OnEachFunction<OpenIdioms>},
    {"fusing sequences", OnEachFunction<FuseSequences>},
    {"guarding dispatch", GuardDispatch},
    {"inlining", InlineCalls},
    {"guarding overrides", GuardOverrides},
    {"inlining methods", InlineMethods},
    // Later, so that a wrapper of a host call is still small when it is weighed for inlining.
    {"guarding members", OnEachFunction<GuardMembers>},
    {"looping pure pipelines", OnEachFunction<LoopPurePipelines>},
    {"cloning", CloneFunctions},
    {"speculating", Speculate},
    {"pruning closures", PruneFunctions},
    {"specializing", Specialize},
    {"cleaning up", OnEachFunction<CleanUp>},
    {"catching in place", OnEachFunction<CatchInPlace>},
    {"pruning versions", PruneFunctions},
    {"looping self calls", OnEachFunction<LoopSelfCalls>},
    {"unrolling recursion", OnEachFunction<UnrollRecursion>},
    {"comparing with sets", OnEachFunction<CompareWithSets>},
    {"peeking at results", OnEachFunction<PeekResults>},
    {"sinking allocations", OnEachFunction<SinkAllocations>},
    {"sharing values", OnEachFunction<ShareValues>},
    {"hoisting array checks", OnEachFunction<HoistArrayChecks>},
    {"splitting array loops", OnEachFunction<SplitArrayLoops>},
    {"merging double checks", OnEachFunction<MergeDoubleChecks>},
    {"reading captures late", OnEachFunction<ReadCapturesLate>},
};

}  // namespace

void CleanUp(Function& function) {
  // A chain of branches that decide one another takes a round for each, so there is a limit.
  constexpr int kMaxRounds = 24;
  bool changed = true;
  for (int round = 0; changed && round < kMaxRounds; ++round) {
    changed = FoldInstructions(function);
    changed |= FoldAggregates(function);
    RemoveDeadCode(function);
    changed |= SimplifyBlocks(function);
  }
}

void RunPasses(Program& program, const PassOptions& options) {
  if (options.verifies_each_pass) Verify(program, "lowering", FaultBeforeBoxing);
  if (options.optimizes) {
    for (const Step& step : kOptimizations) {
      step.run(program);
      if (options.verifies_each_pass) Verify(program, step.name, FaultBeforeBoxing);
    }
  }
  OnEachFunction<InsertConversions>(program);
  OnEachFunction<ReleaseReferences>(program);
  Verify(program, "the last pass", FaultAfterBoxing);
  if (options.verifies_each_pass) Verify(program, "releasing references", FaultInReleases);
}

}  // namespace kiln::ir
