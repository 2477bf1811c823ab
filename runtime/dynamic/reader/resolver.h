// *reader-resolver*, with which a tool reads code as if in a namespace that it has not loaded.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// This thread's binding of the var, or nil.
Value ReaderResolver();

// These call the methods of a LispReader$Resolver, and give a symbol or nil. `method` is a keyword.
Value AskResolver(Value resolver, Value method, Value symbol);
Value NamespaceOfResolver(Value resolver);

}  // namespace kiln
