// java.math.MathContext.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

Value MathContextUnlimited();

}  // namespace kiln
