// Without counts from a run, the best guide to how often code runs is how many loops lie around it,
// in its own definition and in those that call it. A function that is passed as a value is taken to
// be the body of a loop.
#include "transpiler/passes/ranking.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <tuple>

#include "transpiler/ir/graph.h"

namespace kiln::ir {
namespace {

// Recursion reaches this many loops.
constexpr int kMaxDepth = 4;

// A top-level definition, with the closures that it makes.
struct Definition {
  int outer_depth = 0;  // the most loops around a use of it
  int inner_depth = 0;  // the most loops around its own code
  size_t size = 0;
};

struct Use {
  const Definition* user;
  Definition* used;
  int depth;
};

// A class name is shaped like `my_ns$my_fn$fn__1`.
std::string_view DefinitionName(const Family& family) {
  const std::string_view name = family.class_name;
  return name.substr(0, name.find('$', name.find('$') + 1));
}

// By block id. In reverse postorder a loop stretches from its header to its last jump back.
std::vector<int> LoopDepths(const Function& function) {
  const std::vector<Block*>& blocks = function.blocks;
  std::vector<size_t> loop_ends(function.block_limit());  // by header; past the loop, or 0
  std::vector<bool> is_passed(function.block_limit());
  for (size_t i = 0; i < blocks.size(); ++i) {
    is_passed[blocks[i]->id] = true;
    for (const Edge& edge : blocks[i]->terminator()->edges) {
      if (is_passed[edge.target->id]) loop_ends[edge.target->id] = i + 1;
    }
  }
  std::vector<int> depths(function.block_limit());
  for (size_t header = 0; header < blocks.size(); ++header) {
    for (size_t i = header; i < loop_ends[blocks[header]->id]; ++i) ++depths[blocks[i]->id];
  }
  return depths;
}

class Survey {
 public:
  explicit Survey(const std::vector<Function*>& functions) {
    for (const Function* function : functions) Add(*function);
    for (bool changed = true; changed;) {
      changed = false;
      for (const auto& [user, used, depth] : uses_) {
        const int reached = std::min(kMaxDepth, user->outer_depth + depth);
        changed |= reached > used->outer_depth;
        used->outer_depth = std::max(reached, used->outer_depth);
      }
    }
  }

  // Less comes first. Of two that run as often, the smaller costs less to copy.
  auto RankOf(const Function& function) const {
    const std::string_view name = DefinitionName(*function.family);
    const Definition& definition = definitions_.at(name);
    return std::tuple(-definition.outer_depth - definition.inner_depth, definition.size, name);
  }

 private:
  Definition& Of(const Family& family) { return definitions_[DefinitionName(family)]; }

  void Add(const Function& function) {
    Definition& own = Of(*function.family);
    own.size += function.CodeSize();
    const std::vector<int> depths = LoopDepths(function);
    for (const Block* block : function.blocks) {
      const int depth = depths[block->id] + (function.family->is_static ? 0 : 1);
      own.inner_depth = std::max(own.inner_depth, depth);
      for (const Instruction* step : block->code) {
        if (step->op == Op::kCall) {
          const int recursion = step->callee == &function ? 1 : 0;
          uses_.push_back({&own, &Of(*step->callee->family), depth + recursion});
        }
        for (const Instruction* value : step->operands) {
          if (value->op != Op::kFunctionObject) continue;
          uses_.push_back({&own, &Of(*value->family), depth + 1});
        }
      }
    }
  }

  std::map<std::string_view, Definition> definitions_;
  std::vector<Use> uses_;
};

}  // namespace

std::vector<Function*> RankedFunctions(Unit& unit) {
  std::vector<Function*> functions = FunctionsOf(unit);
  const auto forms = std::ranges::find(functions, nullptr, &Function::family);
  const Survey survey({functions.begin(), forms});
  std::ranges::stable_sort(functions.begin(), forms, {},
                           [&](const Function* function) { return survey.RankOf(*function); });
  return functions;
}

}  // namespace kiln::ir
