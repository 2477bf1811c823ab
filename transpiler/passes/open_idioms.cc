// Calls of clojure.core whose arguments, as they are written, leave nothing for the function to
// decide. `(update-in m [a b] f)` becomes two lookups, a call and two `assoc`s, which the other
// passes can see into. `(apply str items)` becomes one walk, with which a lazy seq can fuse.
// `(sort-by (juxt :a :b) items)` computes each key once.
#include <algorithm>

#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/sort.h"
#include "runtime/core/text/names.h"
#include "transpiler/ir/builder.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

constexpr size_t kMaxPathKeys = 4;

bool IsCoreFunction(const Family& family, std::string_view name) {
  return family.var_name == name && family.ns_name == "clojure.core";
}

bool CallsCore(const Instruction& call, std::string_view name) {
  return call.op == Op::kCall && !call.callee->is_variadic &&
         IsCoreFunction(*call.callee->family, name);
}

bool IsShortPath(const Instruction& path) {
  const auto is_short = [](size_t count) { return count >= 1 && count <= kMaxPathKeys; };
  if (path.op == Op::kVector) return is_short(path.operands.size());
  if (path.op != Op::kConstant || !IsVector(path.constant)) return false;
  for (const Value key : Each(path.constant)) {
    if (!IsKeyword(key) && !IsString(key) && !key.IsFixnum()) return false;
  }
  return is_short(Count(path.constant));
}

Instructions KeysOf(const Instruction& path, Function& function) {
  if (path.op == Op::kVector) return path.operands;
  Instructions keys;
  for (const Value key : Each(path.constant)) keys.push_back(function.NewConstant(key));
  return keys;
}

bool FollowsShortPath(const Instruction& call) {
  const bool takes_path = (CallsCore(call, "get-in") && call.operands.size() == 2) ||
                          CallsCore(call, "assoc-in") || CallsCore(call, "update-in");
  return takes_path && IsShortPath(*call.operands[1]);
}

void FollowPath(Builder& code, const Instruction& call, Block* after) {
  const Instructions keys = KeysOf(*call.operands[1], code.function);
  const bool reads_last = !CallsCore(call, "assoc-in");
  Instructions levels = {call.operands[0]};
  for (size_t i = 0; i < keys.size() - (reads_last ? 0 : 1); ++i) {
    levels.push_back(code.Member(Intrinsic::kGet, {levels.back(), keys[i]}));
  }
  if (CallsCore(call, "get-in")) return code.Jump(after, {levels.back()});

  Instruction* changed = call.operands[2];
  if (reads_last) {
    Instructions operands = {changed, levels.back()};
    operands.insert(operands.end(), call.operands.begin() + 3, call.operands.end());
    changed = code.Add({.op = Op::kInvoke, .operands = std::move(operands)});
  }
  for (size_t i = keys.size(); i-- > 0;) {
    changed = code.Member(Intrinsic::kAssoc, {levels[i], keys[i], changed});
  }
  code.Jump(after, {changed});
}

bool IsCoreObject(const Instruction& value, std::string_view name) {
  return value.op == Op::kFunctionObject && IsCoreFunction(*value.family, name);
}

void BecomeHostCall(Instruction& call, Intrinsic intrinsic, Instructions operands) {
  call.op = Op::kHostCall;
  call.callee = nullptr;
  call.member = &MemberOf(intrinsic);
  call.operands = std::move(operands);
}

// Whether it is a function that has no effects on plain data, so that nobody can count its calls.
bool IsAccessor(const Instruction* value) {
  constexpr std::string_view kReaders[] = {"key",  "val",   "first", "second",
                                           "peek", "count", "name",  "identity"};
  if (value->op == Op::kConstant) return IsKeyword(value->constant);
  if (CallsCore(*value, "juxt")) return std::ranges::all_of(value->operands, IsAccessor);
  if (CallsCore(*value, "comp") && value->operands.size() == 2) {
    return IsCoreObject(*value->operands[0], "-") && IsAccessor(value->operands[1]);
  }
  return std::ranges::any_of(kReaders, [&](auto name) { return IsCoreObject(*value, name); });
}

// `sort-by` itself knows a lone accessor when it sees one.
bool SortsByCombinedAccessors(const Instruction& call) {
  return CallsCore(call, "sort-by") && call.operands.size() == 2 &&
         call.operands[0]->op == Op::kCall && IsAccessor(call.operands[0]);
}

void GoStraightToRuntime(Function& function, Instruction& call) {
  const Instructions& operands = call.operands;
  if (CallsCore(call, "apply") && operands.size() == 2 && IsCoreObject(*operands[0], "str")) {
    BecomeHostCall(call, Intrinsic::kStrOfAll, {operands[1]});
  } else if (SortsByCombinedAccessors(call)) {
    Instruction* order = function.NewConstant(Fixnum(static_cast<int64_t>(KnownOrder::kNatural)));
    BecomeHostCall(
        call, Intrinsic::kSortCollectionBy,
        {operands[0], function.NewConstant(kTrue), function.NewConstant(kNil), order, operands[1]});
  }
}

}  // namespace

void OpenIdioms(Function& function) {
  // Top-level code runs once, so it is better small.
  if (function.family == nullptr) return;
  ForEachInstruction(function, [&](Instruction& call) { GoStraightToRuntime(function, call); });
  if (ExpandWhere(function, FollowsShortPath, FollowPath)) SimplifyBlocks(function);
}

}  // namespace kiln::ir
