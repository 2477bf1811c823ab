// Which code may give a URL to `slurp`, clojure.java.io or URL.openStream. Only such code links
// HTTP and TLS for them.
#pragma once

#include "transpiler/tree/ast.h"

namespace kiln {

// Loading it lets those functions open any URL.
inline constexpr const char* kUrlReadingNamespace = "java.net.url-reading";

bool MayReadUrl(const ast::Node& node);

}  // namespace kiln
