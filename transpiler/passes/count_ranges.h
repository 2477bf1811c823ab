// Walks over ranges of longs, which need neither the range nor the walk.
#pragma once

#include "transpiler/ir/ir.h"

namespace kiln::ir {

// If the instruction is a step of a walk over a `range`, the call that makes that range; else null.
// Its operands are the start, the end and the step.
Instruction* WalkedRange(const Instruction& step);

// Whether such a range has only longs, and can be counted, given the types of its operands.
bool IsCountable(const Instruction& range, const std::vector<ValueType>& types);

// Replaces the walks over such ranges by arithmetic on the index. It must follow inference, which
// has promised that their items are longs.
void CountRanges(Function& function);

}  // namespace kiln::ir
