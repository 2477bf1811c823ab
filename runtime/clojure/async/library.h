// What the C++ half of core.async needs of the Clojure half: the classes of its objects, and the
// protocols through which it uses a program's own ports, handlers and buffers.
#pragma once

#include "runtime/core/value.h"

namespace kiln::async {

// clojure.core.async.impl.channels fills this as it loads, and explains the functions.
struct Library {
  Value channel_class, fixed_buffer_class;
  Value take, put, alts, check_nil_in_alts;                      // of ports
  Value lock, unlock, is_active, is_blockable, lock_id, commit;  // of a Handler
  Value is_full, remove, close_buffer;                           // of a Buffer
  Value dispatch_settings;
};
extern constinit Library library;

}  // namespace kiln::async
