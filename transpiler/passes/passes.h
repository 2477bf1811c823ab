// The passes, one to a file. A pass may learn more about a program, but never changes what an
// operation means: the analyzer has fixed that.
#pragma once

#include "transpiler/ir/program.h"

namespace kiln::ir {

struct PassOptions {
  bool optimizes = true;
  bool verifies_each_pass = false;  // the result is verified in any case
};

// Takes a freshly lowered program to one that can be emitted.
void RunPasses(Program& program, const PassOptions& options);

// Spells out the calls of clojure.core that their literal arguments decide, such as `get-in`.
void OpenIdioms(Function& function);
// Replaces lazy seqs that go straight into one consumer by stages that make no cells.
void FuseSequences(Function& function);
// Gives calls of protocol methods and multimethods a faster way to their likely targets.
void GuardDispatch(Program& program);
// The same for unhinted host calls.
void GuardMembers(Function& function);
// Inlines small functions, and notes which bodies other units may copy.
void InlineCalls(Program& program);
// Makes one loop of each fused pipeline whose functions only compute.
void LoopPurePipelines(Function& function);
// Clones higher-order functions and closures for the functions that they are given, and turns
// reductions into loops.
void CloneFunctions(Program& program);
// Gives arithmetic on the fields of maps and records a fast path that checks its guesses up front.
void Speculate(Program& program);
// Infers types between functions, and makes unboxed versions for the argument types that occur.
void Specialize(Program& program);
// Drops the private functions and versions that nothing reaches.
void PruneFunctions(Program& program);

// Evaluates what constants and known types decide. Returns whether anything changed.
bool FoldInstructions(Function& function);
// Takes apart the small collections and closures that are only read. Returns whether it did.
bool FoldAggregates(Function& function);
// Joins straight-line blocks and removes needless parameters. Returns whether anything changed.
bool SimplifyBlocks(Function& function);
void RemoveDeadCode(Function& function);
// Those four, in rounds, while they change something.
void CleanUp(Function& function);

// Turns a throw inside a `try` of the same function into a jump.
void CatchInPlace(Function& function);
// Turns a function's calls of itself in tail position into a loop.
void LoopSelfCalls(Function& function);
// Inlines a small function into itself.
void UnrollRecursion(Function& function);
// Searches a small constant set by comparing with each item.
void CompareWithSets(Function& function);
// Makes no seq or map entry that is only tested or taken apart.
void PeekResults(Function& function);
// Makes an object in the one branch that needs it.
void SinkAllocations(Function& function);
// Computes once what a function checks or computes twice.
void ShareValues(Function& function);
// Checks an array's type and loads its length once, outside the loops that use it.
void HoistArrayChecks(Function& function);
// Runs as much of a counted loop as is certainly in bounds without bounds checks.
void SplitArrayLoops(Function& function);
// Tests the result of speculated arithmetic for NaN, in place of the type of each operand.
void MergeDoubleChecks(Function& function);
// Reads each capture of a closure where it is used.
void ReadCapturesLate(Function& function);
// Makes every change of representation an instruction. No pass may follow that adds implicit ones.
void InsertConversions(Function& function);
// Clears references at their last use. Bounded memory depends on it, so it always runs.
void ReleaseReferences(Function& function);

}  // namespace kiln::ir
