// The C++ that a unit with `cpp/` forms adds to its generated file.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "runtime/core/type.h"

namespace kiln::cpp {

// The static type of a `void*`: a C++ pointer, or the address of a C++ object. It is a primitive
// that has no box, and only glue looks at it.
extern const Type kAddress;

// One C++ expression as a function of primitives, addresses and Values. A null type is a Value.
struct Glue {
  std::string name;
  std::string expression;  // for people
  std::vector<const Type*> parameters;
  const Type* result;
};

struct CppCode {
  std::deque<Glue> glue;
  // Goes before the unit's functions. It names nothing from the user's headers.
  std::string declarations;
  // Goes last, so that no macro or name in a header can touch generated code: the includes, the
  // raw code and the glue, exactly as the binder has accepted them.
  std::string definitions;
};

}  // namespace kiln::cpp
