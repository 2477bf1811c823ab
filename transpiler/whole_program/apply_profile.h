// Tells the optimiser what training saw.
#pragma once

#include "transpiler/profile/profile.h"
#include "transpiler/whole_program/probes.h"

namespace kiln::whole_program {

// Weighs each branch, and has each indirect call test for its usual targets and call them directly,
// where they can be inlined. The rest of the call stays behind the tests, so wrong counts can cost
// only time. A function that has changed since training gets just the count of its calls.
void ApplyProfile(llvm::Module& module, const std::vector<ProbedFunction>& functions,
                  const profile::Profile& profile);

}  // namespace kiln::whole_program
