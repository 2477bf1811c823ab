// How java.nio.file names a file to C++, and learns why a call failed.
//
// A raw path is a String with one Latin-1 unit for each byte of the name, so that a name which is
// not UTF-8 survives. A call gives an errno, 0 for success; one that has a result gives that, or
// else the errno as a Long. The exceptions are classes in Clojure, so Clojure throws them.
#pragma once

#include <string>

#include "runtime/core/value.h"

namespace kiln {

// For a system call that is about to be made: it calls TouchOutsideWorld. The empty path is ".".
std::string SystemName(Value raw_path);

}  // namespace kiln
