// The transform behind core.async's `go`, which makes a function that can stop and go on later.
#pragma once

#include "transpiler/tree/ast.h"

namespace kiln {

// `body` is the tree of `(^:go-block fn* [block] ...)`, which this takes apart. The result yields a
// block that has not started: see runtime/clojure/async/go_block.h. Throws Refusal.
ast::Node* NewGoBlockOf(ast::Fn& body);

// The value of this system property is the name of a var. Looking up a computed name links every
// var and class, so core.async leaves that to the code that names the property, which is the only
// way for a program to set it. Such a string also evaluates `requiring-resolve`, and hands it over.
bool IsNamingExecutorFactory(Value form);

}  // namespace kiln
