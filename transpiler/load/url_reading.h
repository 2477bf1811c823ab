// Which code may give a URL to `slurp` or clojure.java.io. Only such code links HTTP and TLS.
#pragma once

#include "transpiler/tree/ast.h"

namespace kiln {

// Loading it lets those functions open any URL.
inline constexpr const char* kUrlReadingNamespace = "java.net.url-reading";

bool MayReadUrl(const ast::Node& node);

}  // namespace kiln
