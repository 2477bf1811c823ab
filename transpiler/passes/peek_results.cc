// `(seq coll)` that is only tested makes no seq, and `(find m k)` that is only tested and given to
// `val` makes no entry. runtime/core/collections/peeks.h has what they become.
#include <algorithm>

#include "transpiler/ir/builder.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

bool OnlyTests(const Instruction* user) {
  using enum Intrinsic;
  return user->op == Op::kBranch || CallsAny(*user, {kIsNil, kNot, kToBoolean});
}

bool TestsOrTakesValue(const Instruction* user) {
  return OnlyTests(user) || CallsMember(*user, Intrinsic::kVal);
}

// By id. A value that goes along an edge has a null user.
std::vector<Instructions> FindUsers(const Function& function) {
  std::vector<Instructions> users(function.instruction_limit());
  ForEachInstruction(function, [&](Instruction& user) {
    for (const Instruction* operand : user.operands) users[operand->id].push_back(&user);
    for (const Edge& edge : user.edges) {
      for (const Instruction* argument : edge.arguments) users[argument->id].push_back(nullptr);
    }
  });
  return users;
}

bool AllAre(const Instructions& users, bool (*is_such)(const Instruction*)) {
  return std::ranges::all_of(users, [&](auto* user) { return user != nullptr && is_such(user); });
}

void PeekAtSeq(Instruction& call, const Instructions& users) {
  call.member = &MemberOf(Intrinsic::kHasItems);
  call.type = ValueType::kBoolean;
  for (Instruction* user : users) {
    if (CallsMember(*user, Intrinsic::kIsNil)) user->member = &MemberOf(Intrinsic::kNot);
  }
}

void PeekAtEntry(Builder code, Instruction& call, const Instructions& users) {
  Instruction* peeked = code.Member(Intrinsic::kPeekValue, call.operands);
  const auto become = [&](Instruction& changed, Intrinsic intrinsic) {
    changed.member = &MemberOf(intrinsic);
    changed.operands.insert(changed.operands.begin(), peeked);
  };
  become(call, Intrinsic::kFindAfterPeek);
  for (Instruction* user : users) {
    if (CallsMember(*user, Intrinsic::kVal)) become(*user, Intrinsic::kValAfterPeek);
  }
}

}  // namespace

void PeekResults(Function& function) {
  if (function.family == nullptr) return;
  const std::vector<Instructions> users = FindUsers(function);
  for (Block* block : function.blocks) {
    for (Instruction* call : std::exchange(block->code, {})) {
      if (CallsMember(*call, Intrinsic::kSeq) && AllAre(users[call->id], OnlyTests)) {
        PeekAtSeq(*call, users[call->id]);
      } else if (CallsMember(*call, Intrinsic::kFindEntry) &&
                 AllAre(users[call->id], TestsOrTakesValue)) {
        PeekAtEntry({function, block, call->line}, *call, users[call->id]);
      }
      block->code.push_back(call);
    }
  }
}

}  // namespace kiln::ir
