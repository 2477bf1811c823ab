// How generated code makes the constants that are not static data.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// Builders for a Literal, beside the constructors of collections. The comments give the items.
Value BuildItem(Values items);        // the value itself, to which the Literal adds metadata
Value BuildShapedMap(Values items);   // the shape, then the values
Value BuildNumber(Values items);      // its text in source
Value BuildRecord(Values items);      // the class, and a map of its entries
Value BuildNamespace(Values items);   // its name
Value BuildArrayClass(Values items);  // the component class
Value BuildByReading(Values items);   // its printed form, such as an #inst or a #uuid

}  // namespace kiln
