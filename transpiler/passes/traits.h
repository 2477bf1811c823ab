// Facts about a function's body that decide whether copying it pays.
#pragma once

#include "transpiler/ir/ir.h"

namespace kiln::ir {

// Whether an instruction can run twice with no one the wiser. It may throw.
bool IsRepeatable(const Instruction& instruction);
// Whether a host call wants a number of an operand that may be something else. Until the last pass,
// that check is no instruction, but it goes wherever the call goes.
bool ConversionMayThrow(const Instruction& call);
// Whether a function has no loop or `try`, and does nothing but look up keywords, compute, and call
// more such functions.
bool IsFormula(const Function& function);
// The same without the lookups, which may reach a user's method: all that it can do is throw.
bool OnlyComputes(const Function& function);

// A map, vector, record or rest-argument list that is made on the spot.
bool IsAggregate(const Instruction& value);
// Whether `user` only takes a part out of its first operand, by a constant key.
bool ReadsPart(const Instruction& user);
// Whether a value is a fused stage of a pipeline.
bool IsStage(const Instruction& value);
// Whether a value is certainly a collection that the runtime would reduce by walking it.
bool IsWalkable(const Instruction& collection);

bool HasTry(const Function& function);
bool MakesLazySeq(const Function& function);
bool Calls(const Function& function, const Function& callee);
inline bool CallsItself(const Function& function) { return Calls(function, function); }

}  // namespace kiln::ir
