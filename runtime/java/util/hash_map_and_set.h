// java.util's HashMap and HashSet, and their linked and identity forms.
#pragma once

#include "runtime/java/util/java_table.h"

namespace kiln {

// Empty ones, as `new` makes them.
Value NewJavaHashMap();
Value NewJavaHashSet();

}  // namespace kiln
