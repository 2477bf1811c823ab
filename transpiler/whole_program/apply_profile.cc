#include "transpiler/whole_program/apply_profile.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/ProfileData/ProfileCommon.h>
#include <llvm/Transforms/Instrumentation.h>
#include <llvm/Transforms/Instrumentation/PGOInstrumentation.h>
#include <llvm/Transforms/Utils/CallPromotionUtils.h>

#include "transpiler/whole_program/call_tables.h"

namespace kiln::whole_program {
namespace {

using namespace llvm;
using profile::FunctionCounts;
using profile::Target;

constexpr size_t kMaxTargets = 3;
// A target must have this share of the calls that the tests before it have left.
constexpr uint64_t kLeastPercent = 25;
constexpr uint64_t kLeastCalls = 16;

struct Callees {
  StringMap<Function*> by_name;
  CallTables tables;
};

void CallDirectly(CallBase& call, Function& callee, uint64_t count, uint64_t total,
                  const CallTables& tables) {
  const auto [address, table] = tables.TestFor(call, callee);
  if (table == nullptr) {
    pgo::promoteIndirectCall(call, &callee, count, total, /*AttachProfToDirectCall=*/false,
                             nullptr);
    return;
  }
  const uint64_t scale = calculateCountScale(total);
  MDNode* weights = MDBuilder(call.getContext())
                        .createBranchWeights(scaleBranchCount(count, scale),
                                             scaleBranchCount(total - count, scale));
  promoteCallWithVTableCmp(call, address, &callee, {table}, weights);
}

void CallTargetsDirectly(CallBase& call, uint64_t total, std::vector<Target> targets,
                         const Callees& callees) {
  stable_sort(targets, [](const Target& a, const Target& b) { return a.count > b.count; });
  for (const Target& target : ArrayRef(targets).take_front(kMaxTargets)) {
    const uint64_t count = std::min(target.count, total);
    if (count < kLeastCalls || count < total / 100 * kLeastPercent) return;
    Function* callee = callees.by_name.lookup(target.name);
    if (callee == nullptr || callee->getFunctionType() != call.getFunctionType() ||
        callee->getCallingConv() != call.getCallingConv() || !isLegalToPromote(call, callee)) {
      continue;
    }
    CallDirectly(call, *callee, count, total, callees.tables);
    total -= count;
  }
}

bool Fits(const ProbedFunction& probed, const FunctionCounts& counts) {
  size_t size = 0;
  for (const Instruction* probe : probed.probes) size += CountsOfProbe(*probe);
  return probed.outline == counts.outline && size == counts.inner.size();
}

void ApplyCounts(const ProbedFunction& probed, const FunctionCounts& counts,
                 const Callees& callees) {
  ArrayRef<uint64_t> rest = counts.inner;
  uint64_t call_index = 0;
  for (Instruction* probe : probed.probes) {
    const ArrayRef<uint64_t> own = rest.take_front(CountsOfProbe(*probe));
    rest = rest.drop_front(own.size());
    if (auto* call = dyn_cast<CallBase>(probe)) {
      std::vector<Target> targets;
      copy_if(counts.targets, std::back_inserter(targets),
              [&](const Target& target) { return target.call == call_index; });
      CallTargetsDirectly(*call, own[0], std::move(targets), callees);
      ++call_index;
    } else if (const uint64_t most = *max_element(own); most != 0) {
      setProfMetadata(probe->getModule(), probe, own, most);
    }
  }
}

}  // namespace

void ApplyProfile(Module& module, const std::vector<ProbedFunction>& functions,
                  const profile::Profile& profile) {
  Callees callees{{}, CallTables(module)};
  for (const ProbedFunction& probed : functions) callees.by_name[probed.name] = probed.function;

  // The summary says how great a count must be to make code hot.
  InstrProfSummaryBuilder summary(ProfileSummaryBuilder::DefaultCutoffs);
  for (const ProbedFunction& probed : functions) {
    const auto found = profile.functions.find(probed.name);
    if (found == profile.functions.end()) continue;
    const FunctionCounts& counts = found->second;
    std::vector<uint64_t> all = {counts.entries};
    append_range(all, counts.inner);
    summary.addRecord(InstrProfRecord(std::move(all)));
    probed.function->setEntryCount(counts.entries);
    if (Fits(probed, counts)) ApplyCounts(probed, counts, callees);
  }
  module.setProfileSummary(summary.getSummary()->getMD(module.getContext()),
                           ProfileSummary::PSK_Instr);
}

}  // namespace kiln::whole_program
