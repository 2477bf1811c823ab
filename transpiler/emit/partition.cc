#include "transpiler/emit/partition.h"

#include <algorithm>

#include "transpiler/ir/graph.h"

namespace kiln::emit {
namespace {

// In instructions. Clang takes about three seconds for so many.
constexpr size_t kMaxFileSize = 10'000;
constexpr size_t kMaxFiles = 16;
// What a var's metadata or a function's entries cost, as a number of instructions.
constexpr size_t kDataSize = 4;

std::vector<const ir::Function*> FunctionsIn(const ir::Family& family) {
  std::vector<const ir::Function*> functions;
  if (family.is_pruned) return functions;
  for (const auto& arity : family.arities) {
    functions.push_back(arity.get());
    for (const auto& version : arity->versions) functions.push_back(version.get());
  }
  return functions;
}

size_t SizeOf(const ir::Family& family) {
  size_t size = 0;
  for (const ir::Function* function : FunctionsIn(family)) size += kDataSize + function->CodeSize();
  return size;
}

}  // namespace

Partition::Partition(const ir::Unit& unit, bool may_split) : unit_(unit) {
  if (!may_split) return;
  size_t placed = kDataSize * unit.vars.size();
  for (const ir::Function& form : unit.forms) placed += form.CodeSize();
  size_t total = placed;
  for (const ir::Family& family : unit.families) total += SizeOf(family);
  if (total <= kMaxFileSize) return;

  // An even number keeps two cores busy to the end.
  const size_t wanted = std::min(kMaxFiles, 2 * (1 + total / (2 * kMaxFileSize)));
  for (const ir::Family& family : unit.families) {
    if (family.is_pruned || files_.contains(&family)) continue;
    if (placed * wanted >= total * file_count_) ++file_count_;
    placed += Place(family, file_count_ - 1);
  }
}

size_t Partition::FileOf(const ir::Family* family) const {
  const auto found = files_.find(family);
  return found == files_.end() ? 0 : found->second;
}

size_t Partition::Place(const ir::Family& family, size_t file) {
  size_t size = 0;
  std::vector<const ir::Family*> pending{&family};
  const auto add_if_private = [&](const ir::Family* used) {
    const bool is_own = used != nullptr && used->unit == &unit_;
    if (is_own && (used->var_name.empty() || !used->is_static)) pending.push_back(used);
  };
  while (!pending.empty()) {
    const ir::Family* next = pending.back();
    pending.pop_back();
    if (!files_.emplace(next, file).second) continue;
    size += SizeOf(*next);
    for (const ir::Function* function : FunctionsIn(*next)) {
      ForEachInstruction(*function, [&](const ir::Instruction& instruction) {
        add_if_private(instruction.family);
        if (instruction.callee != nullptr) add_if_private(instruction.callee->family);
        if (instruction.variant != nullptr) add_if_private(instruction.variant->family);
      });
    }
  }
  return size;
}

}  // namespace kiln::emit
