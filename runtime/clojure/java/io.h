// How `slurp` and clojure.java.io come by the network.
#pragma once

namespace kiln {

// Loads java.net.url-reading. An interpreter sets it; a compiled program has loaded that already.
extern void (*load_url_opener)();

}  // namespace kiln
