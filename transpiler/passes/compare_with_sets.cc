// A small constant set of keywords or characters, as in `(#{:a :b} x)`, is searched by comparing.
#include "runtime/core/collections/operations.h"
#include "runtime/core/text/names.h"
#include "transpiler/ir/builder.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

constexpr int64_t kMaxItems = 12;

bool SearchesSmallSet(const Instruction& call) {
  if (call.op != Op::kInvoke && !CallsMember(call, Intrinsic::kContains)) return false;
  if (call.operands.size() != 2 || call.operands[0]->op != Op::kConstant) return false;
  const Value set = call.operands[0]->constant;
  if (!set.Is(kPersistentHashSetType) || Count(set) == 0 || Count(set) > kMaxItems) return false;
  for (const Value item : Each(set)) {
    if (!IsKeyword(item) && !item.IsChar()) return false;
  }
  return true;
}

// A key of another class is still hashed, since that may realise a seq or run a user's method.
void WriteComparisons(Builder& code, const Instruction& call, Block* after) {
  const Value set = call.operands[0]->constant;
  Instruction* key = call.operands[1];
  const bool gives_item = call.op == Op::kInvoke;
  const auto answer_if = [&](Instruction* condition, Value answer) {
    Block* next = code.NewBlock();
    code.Require(condition, next)->is_guard = false;
    code.Jump(after, {code.function.NewConstant(answer)});
    code.block = next;
  };
  for (const Value item : Each(set)) {
    answer_if(code.Add({.op = Op::kSame,
                        .type = ValueType::kBoolean,
                        .operands = {key, code.function.NewConstant(item)}}),
              gives_item ? item : kTrue);
  }
  answer_if(code.Test(Op::kInstanceOf, key, TypeOf(First(set))), gives_item ? kNil : kFalse);
  code.Jump(after, {code.Add(call)});
}

}  // namespace

void CompareWithSets(Function& function) {
  if (function.family != nullptr) ExpandWhere(function, SearchesSmallSet, WriteComparisons);
}

}  // namespace kiln::ir
