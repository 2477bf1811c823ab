// Takes bounds checks out of counted loops. Ahead of such a loop goes a copy without the checks,
// which runs for as many turns as are certainly in bounds. The original then does what is left, and
// so it is the one that leaves the loop or throws.
//
// The copy tests its counter before anything else, wherever the original does. Its limit vouches
// for nothing that runs before that test.
#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "transpiler/ir/builder.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/traits.h"

namespace kiln::ir {
namespace {

// In instructions.
constexpr size_t kMaxLoopSize = 100;
constexpr size_t kMaxGrowth = 250;  // of one function

const ArrayAccess* BoundedAccess(const Instruction& step) {
  return step.op == Op::kHostCall ? FindArrayAccess(*step.member, &ArrayAccess::bounded) : nullptr;
}

bool IsNarrowing(const Instruction& value) {
  return CallsAny(value, {Intrinsic::kLongToInt, Intrinsic::kUncheckedLongToInt});
}

bool IsSum(const Instruction& value) {
  return CallsAny(value, {Intrinsic::kAddLong, Intrinsic::kWrappingAddLong});
}

bool IsConstantDifference(const Instruction& value) {
  return CallsAny(value, {Intrinsic::kSubtractLong, Intrinsic::kWrappingSubtractLong}) &&
         value.operands[1]->op == Op::kConstant && value.operands[1]->constant.IsFixnum();
}

// An innermost loop that calls nothing: one that does has more to pay for than its checks.
struct Loop {
  Block* header;
  Block* entrance;
  std::vector<Block*> blocks;
  std::set<const Instruction*> values;
  size_t size = 0;

  bool Contains(const Block* block) const { return std::ranges::count(blocks, block) != 0; }
  bool Changes(const Instruction* value) const { return values.contains(value); }
};

std::optional<Loop> FindLoop(const Function& function, size_t position) {
  Loop loop{.header = function.blocks[position]};
  const auto leads_into = [&](const Block* block, const auto& is_wanted) {
    return std::ranges::any_of(block->terminator()->edges, is_wanted, &Edge::target);
  };
  const auto is_header = [&](const Block* block) { return block == loop.header; };
  for (size_t i = function.blocks.size(); i-- > position;) {
    Block* block = function.blocks[i];
    if (leads_into(block,
                   [&](const Block* next) { return is_header(next) || loop.Contains(next); })) {
      loop.blocks.insert(loop.blocks.begin(), block);
    }
  }
  if (loop.blocks.empty()) return std::nullopt;

  const auto incoming = IncomingEdges(function);
  std::map<const Block*, size_t> edges_into;
  for (const Block* block : loop.blocks) {
    const auto calls = [](const Instruction* step) { return MayRunClojure(*step); };
    if (block->region != loop.header->region || std::ranges::any_of(block->code, calls)) {
      return std::nullopt;
    }
    loop.values.insert(block->parameters.begin(), block->parameters.end());
    loop.values.insert(block->code.begin(), block->code.end());
    loop.size += block->code.size();
    // Any edge into the block that has not been seen by now is an inner loop's way back.
    if (!is_header(block) && edges_into[block] != incoming[block->id].size()) return std::nullopt;
    for (const Edge& edge : block->terminator()->edges) ++edges_into[edge.target];
  }
  if (incoming[loop.header->id].size() != edges_into[loop.header] + 1) return std::nullopt;
  loop.entrance = *std::ranges::find_if(
      function.blocks, [&](const Block* block) { return leads_into(block, is_header); });
  const bool is_plain =
      loop.entrance->terminator()->op == Op::kJump && loop.entrance->region == loop.header->region;
  return is_plain && loop.size <= kMaxLoopSize ? std::optional(loop) : std::nullopt;
}

// The original starts a turn again when the copy would leave, so that turn must have changed
// nothing. The header's own way out does not count, since the copy never takes it.
bool LeavesOnlyBeforeEffects(const Loop& loop) {
  std::set<const Block*> after_effect;
  for (const Block* block : loop.blocks) {
    const auto is_harmless = [](const Instruction* step) {
      const ArrayAccess* access = BoundedAccess(*step);
      return access != nullptr ? !access->writes : IsRepeatable(*step);
    };
    if (!after_effect.contains(block) && std::ranges::all_of(block->code, is_harmless)) continue;
    for (const Edge& edge : block->terminator()->edges) {
      if (!loop.Contains(edge.target) && block != loop.header) return false;
      after_effect.insert(edge.target);
    }
  }
  return true;
}

class Splitter {
 public:
  Splitter(Function& function, Loop loop) : function_(function), loop_(std::move(loop)) {}

  // Returns whether the loop has a counter, and accesses that can be checked ahead of it.
  bool Analyze() {
    const Instruction& test = *loop_.header->terminator();
    if (test.op != Op::kBranch || !FindCounter(test) || !LeavesOnlyBeforeEffects(loop_))
      return false;
    for (const Block* block : loop_.blocks) {
      for (const Instruction* access : block->code) {
        if (BoundedAccess(*access) == nullptr || loop_.Changes(access->operands.back())) continue;
        if (std::optional<Index> index = IndexOf(access->operands[1]))
          accesses_.push_back({access, *index});
      }
    }
    return std::ranges::any_of(accesses_,
                               [](const Access& access) { return access.index.is_counted; });
  }

  void Split() {
    Instruction& entry = *loop_.entrance->terminator();
    loop_.entrance->code.pop_back();
    Builder code{function_, loop_.entrance, entry.line};
    Instruction* limit = WriteLimit(code, entry.edges[0].arguments[counter_position_]);
    code.block->code.push_back(&entry);
    entry.edges[0].target = WriteCopy(limit);
  }

 private:
  // The counter if `is_counted`, plus the offsets, which the loop does not change.
  struct Index {
    bool is_counted;
    Instructions offsets;
  };
  struct Access {
    const Instruction* instruction;
    Index index;
  };

  // The header stays in the loop if `counter < end`, or `<=`, and every turn adds 1 to the counter.
  bool FindCounter(const Instruction& test) {
    const Instruction& comparison = *test.operands[0];
    const bool stays_if_true = loop_.Contains(test.edges[0].target);
    if (stays_if_true == loop_.Contains(test.edges[1].target)) return false;
    includes_end_ = CallsMember(
        comparison, stays_if_true ? Intrinsic::kLessOrEqualLong : Intrinsic::kGreaterLong);
    const bool excludes_end =
        stays_if_true
            ? CallsMember(comparison, Intrinsic::kLessLong)
            : CallsAny(comparison, {Intrinsic::kGreaterOrEqualLong, Intrinsic::kNumberEquivLong});
    if (!includes_end_ && !excludes_end) return false;
    const Instructions& parameters = loop_.header->parameters;
    counter_ = comparison.operands[0];
    end_ = comparison.operands[1];
    counter_position_ = std::ranges::find(parameters, counter_) - parameters.begin();
    if (counter_position_ == parameters.size() || counter_->type != ValueType::kLong ||
        loop_.Changes(end_) || !IsIntegerType(end_->type)) {
      return false;
    }
    return std::ranges::all_of(loop_.blocks, [&](const Block* block) {
      return std::ranges::all_of(block->terminator()->edges, [&](const Edge& edge) {
        return edge.target != loop_.header || IsSuccessor(*edge.arguments[counter_position_]);
      });
    });
  }

  bool IsSuccessor(const Instruction& value) const {
    return IsSum(value) && value.operands[0] == counter_ &&
           value.operands[1]->op == Op::kConstant && value.operands[1]->constant == Fixnum(1);
  }

  std::optional<Index> IndexOf(Instruction* value) {
    if (!IsIntegerType(value->type)) return std::nullopt;
    if (value == counter_) return Index{true, {}};
    if (!loop_.Changes(value)) return Index{false, {value}};
    if (IsNarrowing(*value)) return IndexOf(value->operands[0]);
    if (!IsSum(*value) && !IsConstantDifference(*value)) return std::nullopt;
    // A narrowing inside a sum may change the number, though the sum is in bounds.
    const auto is_narrowed = [&](const Instruction* term) {
      return loop_.Changes(term) && IsNarrowing(*term);
    };
    if (std::ranges::any_of(value->operands, is_narrowed)) return std::nullopt;
    std::optional<Index> left = IndexOf(value->operands[0]);
    const std::optional<Index> right =
        IsSum(*value) ? IndexOf(value->operands[1])
                      : IndexOf(function_.NewConstant(
                            Pin(BoxLong(-value->operands[1]->constant.AsFixnum()))));
    if (!left || !right || (left->is_counted && right->is_counted)) return std::nullopt;
    left->is_counted |= right->is_counted;
    left->offsets.insert(left->offsets.end(), right->offsets.begin(), right->offsets.end());
    return left;
  }

  Instruction* WriteLimit(Builder& code, Instruction* first) {
    Instruction* zero = function_.NewConstant(Fixnum(0));
    // If this wraps, the copy never runs.
    Instruction* limit = includes_end_ ? code.Member(Intrinsic::kWrappingAddLong,
                                                     {end_, function_.NewConstant(Fixnum(1))})
                                       : end_;
    for (const auto& [access, index] : accesses_) {
      Instruction* offset = zero;
      for (Instruction* term : index.offsets) {
        offset = offset == zero ? term : code.Member(Intrinsic::kWrappingAddLong, {offset, term});
      }
      Instruction* bound = access->operands.back();
      limit = index.is_counted
                  ? code.Member(Intrinsic::kLimitForCountedIndex, {limit, first, offset, bound})
                  : code.Member(Intrinsic::kLimitForFixedIndex, {limit, offset, bound});
    }
    return limit;
  }

  // Returns the copy's header.
  Block* WriteCopy(Instruction* limit) {
    std::map<const Block*, Block*> blocks;
    for (const Block* block : loop_.blocks) {
      Block* copy = blocks[block] = function_.NewBlock(block->region);
      for (const Instruction* value : block->parameters) {
        copy->parameters.push_back(copies_[value] = function_.NewInstruction(*value));
      }
      for (const Instruction* value : block->code) {
        copy->code.push_back(copies_[value] = function_.NewInstruction(*value));
      }
    }
    Block* header = blocks[loop_.header];
    Builder rest{function_, function_.NewBlock(header->region), header->terminator()->line};
    rest.Jump(loop_.header, header->parameters);
    for (const auto& [original, copy] : copies_) {
      ForEachUse(*copy, [&](Instruction*& value) { value = CopyOf(value); });
      for (Edge& edge : copy->edges) {
        edge.target = loop_.Contains(edge.target) ? blocks[edge.target] : rest.block;
        if (edge.target == rest.block) edge.arguments.clear();
      }
    }
    for (const Access& access : accesses_) DropChecks(*access.instruction);

    // Below the limit, the original's test is certain to stay in the loop.
    const Instructions turn = std::exchange(header->code, {});
    const std::vector<Edge>& ways = turn.back()->edges;
    Builder code{function_, header, turn.back()->line};
    code.Require(code.Member(Intrinsic::kLessLong, {CopyOf(counter_), limit}), rest.block)
        ->is_guard = false;
    code.block->code.assign(turn.begin(), turn.end() - 1);
    code.Jump(ways[ways[0].target == rest.block ? 1 : 0].target);
    return header;
  }

  Instruction* CopyOf(Instruction* value) { return loop_.Changes(value) ? copies_[value] : value; }

  // An index that is in bounds is not too wide for an int, and the counter plus one offset has not
  // overflowed. A longer sum may have, on the way.
  void DropChecks(const Instruction& access) {
    Instruction* index = access.operands[1];
    for (; loop_.Changes(index) && IsNarrowing(*index); index = index->operands[0]) {
      CopyOf(index)->member = &MemberOf(Intrinsic::kUncheckedLongToInt);
    }
    const auto is_offset = [&](const Instruction* term) { return !loop_.Changes(term); };
    if (loop_.Changes(index) && CallsMember(*index, Intrinsic::kAddLong) &&
        std::ranges::count(index->operands, counter_) == 1 &&
        std::ranges::any_of(index->operands, is_offset)) {
      CopyOf(index)->member = &MemberOf(Intrinsic::kWrappingAddLong);
    }
    Instruction& raw = *copies_[&access];
    raw.member = &MemberOf(BoundedAccess(access)->raw);
    raw.operands.pop_back();
    raw.operands[1] = CopyOf(index);
  }

  Function& function_;
  Loop loop_;
  Instruction* counter_ = nullptr;
  size_t counter_position_ = 0;
  Instruction* end_ = nullptr;
  bool includes_end_ = false;
  std::vector<Access> accesses_;
  std::map<const Instruction*, Instruction*> copies_;
};

}  // namespace

void SplitArrayLoops(Function& function) {
  bool has_access = false;
  ForEachInstruction(
      function, [&](const Instruction& step) { has_access |= BoundedAccess(step) != nullptr; });
  if (!has_access || function.is_fallback || function.guarded_version != nullptr) return;

  size_t growth = 0;
  for (const Block* header : std::vector(function.blocks)) {
    const size_t position = std::ranges::find(function.blocks, header) - function.blocks.begin();
    std::optional<Loop> loop =
        header->parameters.empty() ? std::nullopt : FindLoop(function, position);
    if (!loop || growth + loop->size > kMaxGrowth) continue;
    const size_t size = loop->size;
    Splitter splitter(function, std::move(*loop));
    if (!splitter.Analyze()) continue;
    splitter.Split();
    OrderBlocks(function);
    growth += size;
  }
  if (growth != 0) RemoveDeadCode(function);
}

}  // namespace kiln::ir
