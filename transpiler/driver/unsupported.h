// What a target's code uses that Kiln lacks, and that therefore throws when it is reached. This has
// line numbers, so it is kept apart from the interfaces.
#pragma once

#include <string>

#include "transpiler/tree/analyzed_target.h"

namespace kiln::driver {

// The text of the target's file for `kiln unsupported`. The paths of sources lose `root`.
std::string DescribeUnsupported(const AnalyzedTarget& target, const std::string& root);

}  // namespace kiln::driver
