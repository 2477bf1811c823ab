// java.net.URI and java.net.URL, as text. Nothing here uses a network.
#pragma once

#include <string>
#include <string_view>

#include "runtime/core/type.h"

namespace kiln {

extern const Type kUriType, kUrlType;

// A URL with no host, whose path is taken as it is.
Value NewLocalUrl(std::string_view protocol, std::string_view path);

// The path that a `file:` URI or URL names, as a String. Nil for any other value.
Value LocalPathOf(Value locator);

}  // namespace kiln
