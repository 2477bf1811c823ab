// The shortest decimal of any double or float. std::to_chars finds it too, but would add 150 KB of
// tables to every program.
#pragma once

#include "runtime/core/numbers/digits.h"

namespace kiln {

// Of the shortest decimals that round to a positive and finite number, the nearest. As on the JVM,
// two digits count as no longer than one: 4.9E-324, and not 5E-324. It may end in up to 15 zeros.
ShortDecimal FindShortestDecimal(double magnitude);
ShortDecimal FindShortestDecimal(float magnitude);

}  // namespace kiln
